import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { describe, expect, it, onTestFinished } from "vitest";
import { askingForCity, cardFor, startAgent } from "../support/a2a-agents.js";
import { runCli } from "../support/cli.js";
import { deadUrl } from "../support/http-server.js";
import { describeWith, program, shared, sharedPath } from "../support/needs.js";
import { startRegistry } from "../support/registry.js";
import { soon } from "../support/soon.js";

async function registryWith(...cards) {
  const { url, admin, adminToken } = await startRegistry();
  for (const card of cards) await admin.register(card);
  const env = { HUANGYE_URL: url, HUANGYE_TOKEN: adminToken };
  return { url, admin, env, ask: (...args) => runCli(["ask", ...args], { env }) };
}

/** The environment of a command that can reach these servers and nothing else. */
const heldTo = (...urls) => ({
  NODE_OPTIONS: `--import ${new URL("../support/only-ports.js", import.meta.url)}`,
  ONLY_PORTS: urls.map((url) => new URL(url).port).join(),
});

const endingAs = (state, text) => ({ behave: (_text, say) => [say.task(), say.status(state, text)] });

describe("huangye ask", () => {
  it("prints the answer alone on stdout, and who gave it on stderr", async () => {
    const { ask } = await registryWith((await startAgent()).card);
    expect(await ask("weather", "forecast")).toEqual({
      code: 0,
      stdout: "echo: weather forecast\n",
      stderr: expect.stringMatching(/^Weather \(1\.2\.156\.\S+\) answers:\n$/),
    });
  });

  it("prints the whole reply with --json", async () => {
    const { ask } = await registryWith((await startAgent()).card);
    const reply = JSON.parse((await ask("--json", "weather forecast")).stdout);
    expect(Object.keys(reply).sort()).toEqual(["agent", "handle", "parts", "state", "text"]);
  });

  it("keeps a streamed answer from steering the terminal", async () => {
    const behave = (_text, say) => [
      say.task(),
      say.chunk("a\u001b"),
      say.chunk("[2Jb", { append: true }),
      say.status("completed"),
    ];
    const { ask } = await registryWith((await startAgent({ streaming: true, behave })).card);
    expect((await ask("weather forecast")).stdout).toBe("a\\u001b[2Jb\n");
  });

  it("applies the filters, and exits 1 if nobody fits", async () => {
    const { ask } = await registryWith((await startAgent()).card);
    expect(await ask("--tag", "travel", "weather forecast")).toEqual({
      code: 1,
      stdout: "",
      stderr: "error: No agent fits this request.\n",
    });
  });

  it("exits 1 on a dead agent, naming it", async () => {
    const dead = await deadUrl();
    const { ask } = await registryWith(cardFor(dead));
    expect(await ask("weather forecast")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(`"Weather" at ${dead}`),
    });
  });

  it.each([
    ["failed", 1, "state failed"],
    ["input-required", 0, "needs to know more"],
  ])("on a task that is %s, prints the agent's words and exits %i", async (state, code, note) => {
    const { ask } = await registryWith((await startAgent(endingAs(state, "Which city?"))).card);
    expect(await ask("weather forecast")).toEqual({
      code,
      stdout: "Which city?\n",
      stderr: expect.stringContaining(note),
    });
  });

  it("presents the secret that --secrets binds", async () => {
    const security = {
      securitySchemes: { key: { type: "http", scheme: "bearer" } },
      security: [{ key: [] }],
    };
    const agent = await startAgent({ version: "0.3.0", ...security });
    const { ask, admin } = await registryWith(agent.card);
    const [{ owner }] = await admin.list();
    const secrets = JSON.stringify([
      { owner, agent: "Weather", origin: agent.origin, secret: "open-sesame" },
    ]);
    expect((await ask("weather forecast")).stderr).toContain("set HUANGYE_SECRETS");
    expect((await ask("--secrets", secrets, "weather forecast")).code).toBe(0);
    expect(agent.requests.at(-1).headers.authorization).toBe("Bearer open-sesame");
  });

  it("asks presets with no registry, and warns of a bad one", async () => {
    const { origin } = await startAgent();
    const presets = ["--preset", "missing.json", "--preset", origin];
    expect(
      await runCli(["ask", "--no-registry", ...presets, "weather forecast"], { env: heldTo(origin) }),
    ).toEqual({
      code: 0,
      stdout: "echo: weather forecast\n",
      stderr: expect.stringContaining("warning: Skipped the preset missing.json"),
    });
  });

  it.each([[[]], [["--no-registry", "hi"]], [["--timeout", "soon", "hi"]]])("exits 2 on %j", async (args) => {
    expect((await runCli(["ask", ...args], { env: heldTo() })).code).toBe(2);
  });

  it("cannot leave the ports that a test holds it to", async () => {
    const agent = await startAgent();
    const { url, env } = await registryWith(agent.card);
    const { stderr } = await runCli(["ask", "weather forecast"], { env: { ...env, ...heldTo(url) } });
    expect(stderr).toContain("the test forbids");
    expect(agent.requests).toEqual([]);
  });
});

const python = program("python3");

describeWith(python, "huangye ask on a terminal", () => {
  it.each([
    ["an answer", "北京\n", ["weather forecast", "北京"]],
    ["Ctrl+D", "\u0004", ["weather forecast"]],
  ])("takes %s to the agent's question", async (_, typed, received) => {
    const agent = await startAgent({ behave: askingForCity });
    const { env } = await registryWith(agent.card);
    const onTerminal = "import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))";
    const command = [process.execPath, "dist/cli/main.js", "ask", "weather forecast"];
    const terminal = spawn(python.path, ["-c", onTerminal, ...command], { env });
    onTestFinished(() => terminal.kill("SIGKILL"));
    let screen = "";
    terminal.stdout.setEncoding("utf8").on("data", (text) => (screen += text));

    await soon(() => screen).toMatch(/Which city\?.*> /s);
    terminal.stdin.write(typed);
    expect(await once(terminal, "close")).toEqual([0, null]);
    expect(agent.received).toEqual(received);
    expect(screen.includes("Sunny in 北京")).toBe(received.length > 1);
  });
});

describeWith(shared, "huangye ask among the samples", () => {
  it("prints the classroom agent's answer", async () => {
    const question = "帮我查一下下周四下午有没有空教室";
    const { url, admin, env } = await registryWith();
    const agent = await startAgent({
      path: "/",
      name: "教室查询助手",
      behave: (_text, say) => say.message("A101 空着"),
    });
    const options = { env: { ...env, ...heldTo(url, agent.url) } };

    const folders = ["gbz185", "manifest", "a2a", "mcp", "acs"].map((name) => sharedPath(`samples/${name}`));
    await runCli(["register", ...folders], options);
    expect((await admin.list()).length).toBeGreaterThan(100);
    const card = readFileSync(sharedPath("samples/gbz185/classroom_agent_card.json"), "utf8");
    await admin.register(card, { address: agent.origin });

    expect(await runCli(["ask", question], options)).toEqual({
      code: 0,
      stdout: "A101 空着\n",
      stderr: expect.stringContaining("教室查询助手"),
    });
    expect(agent.received).toEqual([question]);
  });
});
