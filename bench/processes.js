import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { RegistryClient } from "huangye";

export const cli = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));

export const scratch = mkdtempSync(join(tmpdir(), "huangye-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export const env = { ...process.env, XDG_DATA_HOME: scratch, HUANGYE_ADMIN_TOKEN: "bench" };

/** `huangye serve`, and how long it took until it answered a search. */
export async function startServer(...flags) {
  const started = performance.now();
  const args = [
    "serve",
    "--port",
    "0",
    "--no-probes",
    "--model",
    "none",
    "--log-level",
    "error",
    "--max-request-rate",
    "1000000",
    ...flags,
  ];
  const child = spawn(process.execPath, [cli, ...args], { env, stdio: ["ignore", "ignore", "pipe"] });
  process.on("exit", () => child.kill("SIGKILL"));
  const [line] = await once(createInterface({ input: child.stderr }), "line");
  const [url] = /http:\S+/.exec(line);
  const admin = new RegistryClient({ url, token: env.HUANGYE_ADMIN_TOKEN });
  await admin.search("ready");
  return {
    url,
    admin,
    readyMs: performance.now() - started,
    megabytes: () => Number(execFileSync("ps", ["-o", "rss=", "-p", String(child.pid)])) / 1024,
    kill: () => child.kill("SIGKILL") && once(child, "exit"),
  };
}
