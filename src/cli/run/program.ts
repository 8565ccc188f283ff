import { constants } from "node:os";
import spawn from "cross-spawn";
import { printError } from "../output.js";

// As shells have them.
const EXIT_CANNOT_RUN = 126;
const EXIT_NOT_FOUND = 127;
const EXIT_SIGNAL_BASE = 128;

const HAS_PROCESS_GROUPS = process.platform !== "win32";

export interface Program {
  exitCode: Promise<number>;
  signal(name: NodeJS.Signals): void;
}

/** Starts it without a shell, in a process group of its own, which a terminal's Ctrl+C does not reach. */
export function startProgram(file: string, args: string[]): Program {
  const child = spawn(file, args, { stdio: "inherit", detached: HAS_PROCESS_GROUPS });
  const exitCode = new Promise<number>((resolve) => {
    child.on("exit", (code, signal) =>
      resolve(signal ? EXIT_SIGNAL_BASE + constants.signals[signal] : (code ?? 1)),
    );
    child.on("error", ({ code }: NodeJS.ErrnoException) => {
      printError(`Cannot run ${file}: ${code === "ENOENT" ? "there is no such program" : code}.`);
      resolve(code === "ENOENT" ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN);
    });
  });
  return {
    exitCode,
    signal(name) {
      if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
      // The whole group, since a wrapper such as a shell script would keep the signal to itself.
      if (HAS_PROCESS_GROUPS) process.kill(-child.pid, name);
      // On Windows the console has delivered Ctrl+C already, and all that is left is to end it outright.
      else if (name !== "SIGINT") child.kill();
    },
  };
}
