import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { manifest } from "../support/cards.js";
import { scratchFolder } from "../support/files.js";
import { program } from "../support/needs.js";

export const python = program("python3", "python");
export const fromRoot = (path = "") => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Quick heartbeats under a lease that no test outlasts, so a record that goes was removed. */
export const lively = (name, { discovery = {}, ...spec } = {}) =>
  manifest(name, { discovery: { heartbeatInterval: 0.2, deregisterAfter: 600, ...discovery }, ...spec });

export function fileOf(document) {
  const file = join(scratchFolder(), "agent.json");
  writeFileSync(file, JSON.stringify(document));
  return file;
}

export const countOf = (client) => async () => (await client.list()).length;

/** Any program, run in the checkout so that it can import the built package. Killed when the test ends. */
export function startProcess([file, ...args], env = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("HUANGYE_"));
  const child = spawn(file, args, { cwd: fromRoot(), env: { ...Object.fromEntries(inherited), ...env } });
  const output = { stdout: "", stderr: "" };
  for (const name of Object.keys(output))
    child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
  const finished = once(child, "close").then(([code, signal]) => ({ code, signal, ...output }));
  onTestFinished(() => void child.kill("SIGKILL"));
  return { child, output, finished };
}

export const script = (source) => [process.execPath, "--input-type=module", "-e", source];
