import { setTimeout as sleep } from "node:timers/promises";
import { DEFAULT_PAUSE_MS } from "../../agent/shutdown.js";
import { Announcer, type RunFlags } from "./announcer.js";
import { type Program, startProgram } from "./program.js";

// All that a terminal sends, since the program is outside its reach.
const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;

/** Resolves to the exit code: the program's, or 0 for a sidecar. */
export async function runAgent(source: string, [file, ...args]: string[], flags: RunFlags): Promise<number> {
  const announcer = new Announcer(source, flags, file !== undefined);
  await announcer.validate();

  // Repeats do not cut the leaving short: under `npm start`, one Ctrl+C arrives twice.
  const leave = new AbortController();
  onStopSignal((signal) => leave.abort(signal));
  if (file === undefined) return announcer.run(leave.signal).then(() => 0);

  const program = startProgram(file, args);
  // Whatever ends this process, the program must not outlive it unseen.
  process.on("exit", () => program.signal("SIGTERM"));
  const exitCode = program.exitCode.finally(() => leave.abort("SIGTERM"));
  try {
    const wasAnnounced = await announcer.run(leave.signal);
    const pause = flags.pause === undefined ? DEFAULT_PAUSE_MS : flags.pause * 1000;
    if (wasAnnounced) await Promise.race([exitCode, sleep(pause, undefined, { ref: false })]);
  } finally {
    // Also after a refusal, so that an agent which nobody can find does not run on unnoticed.
    await stop(program, leave.signal.reason ?? "SIGTERM");
  }
  return exitCode;
}

async function stop(program: Program, signal: NodeJS.Signals): Promise<void> {
  program.signal(signal);
  onStopSignal(program.signal);
  await program.exitCode;
}

function onStopSignal(listener: (signal: NodeJS.Signals) => void): void {
  for (const signal of STOP_SIGNALS) process.on(signal, listener);
}
