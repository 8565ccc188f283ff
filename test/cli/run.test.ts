import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { describe, expect, it, onTestFinished } from "vitest";
import { countOf, fileOf, fromRoot, lively } from "../agent/support.js";
import { runCli, startCli } from "../support/cli.js";
import { deadUrl, startHttp } from "../support/http-server.js";
import { startRegistry } from "../support/registry.js";
import { scratchHome, serveProcess } from "../support/serve-process.js";
import { soon } from "../support/soon.js";

const freePort = async () => new URL(await deadUrl()).port;
const checkedAt = (url, spec = {}) =>
  lively("worker", { endpoints: [{ protocol: "http", url, healthCheck: "/health" }], ...spec });

/** The manifest names a host that exists only where the agent is deployed. */
async function runArguments() {
  const port = await freePort();
  const file = fileOf(checkedAt(`http://worker.invalid:${port}`));
  return ["run", file, "--pause", "0.1", "--", process.execPath, fromRoot("test/agent/program.js"), port];
}

async function startRun(env) {
  const run = startCli(await runArguments(), { env: { ...scratchHome(), ...env } });
  onTestFinished(() => void run.child.stdin.destroy());
  return { ...run, tell: (line) => run.child.stdin.write(`${line}\n`) };
}

describe.skipIf(process.platform === "win32")("huangye run with a command", () => {
  it("announces the program while it is healthy, and leaves when it crashes", async () => {
    const { url, admin } = await startRegistry({ open: true });
    const { tell, output, finished } = await startRun({ HUANGYE_URL: url });
    await soon(() => output.stdout).toContain("started");
    expect(await admin.list()).toEqual([]);
    tell(200);
    await soon(countOf(admin)).toBe(1);
    const [{ id, description }] = await admin.list();
    expect(description.accessAddress).toContain("worker.invalid");
    tell(503);
    await soon(countOf(admin)).toBe(0);
    tell(200);
    await soon(async () => (await admin.list())[0]?.id).toBe(id);
    tell("crash");
    expect((await finished).code).toBe(137);
    expect(await admin.list()).toEqual([]);
  });

  it.each(["SIGTERM", "SIGINT"])(
    "leaves before the program hears of a %s to the whole group",
    async (signal) => {
      const { url, admin } = await startRegistry({ open: true });
      const args = [fromRoot("dist/cli/main.js"), ...(await runArguments())];
      const run = spawn(process.execPath, args, {
        detached: true,
        env: { ...scratchHome(), HUANGYE_URL: url },
      });
      onTestFinished(() => void run.stdin.destroy());
      const [stdout, exit] = [text(run.stdout), once(run, "exit")];
      run.stdin.write("200\n");
      await soon(countOf(admin)).toBe(1);
      process.kill(-run.pid, signal);
      expect(await stdout).toContain(`${signal} while 0 listed`);
      expect(await exit).toEqual([5, null]);
    },
  );

  it("finds the local token afresh after a restart, and keeps it from the program", async () => {
    const first = await serveProcess();
    const { tell, output } = await startRun(first.env);
    tell(200);
    await soon(countOf(first.admin)).toBe(1);
    expect(output.stdout).toContain("the token undefined");
    await first.kill();
    const second = await serveProcess(
      ["--port", new URL(first.url).port, "--data", scratchHome().HOME],
      first.env,
    );
    await soon(countOf(second.admin)).toBe(1);
  });

  it("stops the program when the registry refuses it", async () => {
    const { tell, finished } = await startRun({ HUANGYE_URL: (await startRegistry()).url });
    tell(200);
    expect(await finished).toMatchObject({
      code: 1,
      stdout: expect.stringContaining("SIGTERM"),
      stderr: expect.stringMatching(/error: .*token/i),
    });
  });

  it("starts nothing for a bad document, and names a missing program", async () => {
    const env = { HUANGYE_URL: await deadUrl() };
    const bad = await runCli(["run", fileOf({ nothing: 1 }), "--", process.execPath, "-p", "1"], { env });
    expect(bad).toMatchObject({ code: 1, stdout: "" });
    const missing = await runCli(["run", fileOf(checkedAt(await deadUrl())), "--", "no-such-program"], {
      env,
    });
    expect(missing).toMatchObject({ code: 127, stderr: expect.stringContaining("no such program") });
  });
});

describe.skipIf(process.platform === "win32")("huangye run as a sidecar", () => {
  it("waits for the card, follows the agent's health and upgrades, and ignores the card's registries", async () => {
    const { url, admin, adminToken } = await startRegistry();
    const stranger = await startHttp((_, response) => response.end());
    const card = checkedAt("http://localhost:9", { discovery: { registryServers: [stranger.url] } });
    const port = await freePort();
    const env = { HUANGYE_URL: url, HUANGYE_TOKEN: adminToken };
    const { child, output, finished } = startCli(["run", `http://127.0.0.1:${port}`], { env });
    await soon(() => output.stderr).toContain("Waiting for the card");

    const startAgent = () => startHttp((_, response) => response.end(JSON.stringify(card)), Number(port));
    const agent = await startAgent();
    await soon(async () => (await admin.list())[0]?.description.accessAddress).toBe(`${agent.url}/`);
    await agent.close();
    await soon(countOf(admin)).toBe(0);
    card.metadata.version = "2.0.0";
    await startAgent();
    await soon(async () => (await admin.list())[0]?.description.version).toBe("2.0.0");

    child.kill("SIGTERM");
    expect((await finished).code).toBe(0);
    expect([await admin.list(), stranger.requests]).toEqual([[], []]);
  });

  it("checks a file's agent at --local, and announces it to the file's registry", async () => {
    const { url, admin } = await startRegistry({ open: true });
    const agent = await startHttp((_, response) => response.end());
    const file = fileOf(checkedAt("http://worker.invalid", { discovery: { registryServers: [url] } }));
    startCli(["run", file, "--local", agent.url, "--labels", "zone=a"], { env: scratchHome() });
    await soon(async () => (await admin.list())[0]?.labels).toEqual({ zone: "a" });
    expect(agent.requests[0].path).toBe("/health");
  });
});
