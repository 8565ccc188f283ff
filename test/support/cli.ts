import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

const main = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const cleanEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !name.startsWith("HUANGYE_")),
);

/** Starts the built command. It is killed when the test ends. */
export function startCli(args, { env = {}, cwd = undefined } = {}) {
  const child = spawn(process.execPath, [main, ...args], {
    cwd,
    env: { ...cleanEnv, LC_ALL: "C", HUANGYE_MODEL: "none", ...env },
  });
  const output = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text));
  const finished = once(child, "close").then(([code]) => ({ code, ...output }));
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await finished;
  });
  return { child, output, finished };
}

/** Runs the built command to its end: `{ code, stdout, stderr }`. */
export function runCli(args, { input = "", ...options } = {}) {
  const { child, finished } = startCli(args, options);
  child.stdin.end(input);
  return finished;
}
