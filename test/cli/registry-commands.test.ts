import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { parse, stringify } from "yaml";
import { card, codeOf, manifest, namesOf } from "../support/cards.js";
import { runCli, startCli } from "../support/cli.js";
import { scratchFolder } from "../support/files.js";
import { startHttp } from "../support/http-server.js";
import { scratchHome, serveProcess } from "../support/serve-process.js";
import { soon } from "../support/soon.js";

async function setUp(args = []) {
  const server = await serveProcess(args);
  return { ...server, run: (...words) => runCli(words, { env: server.env }) };
}

describe("the commands, on the server's machine with no token given", () => {
  it("register files, folders and URLs, and go on past bad ones", async () => {
    const { run, admin } = await setUp(["--max-batch-documents", "2"]);
    const folder = scratchFolder();
    writeFileSync(join(folder, "a.json"), JSON.stringify(card("校车助手")));
    writeFileSync(join(folder, "b.json"), "{");
    writeFileSync(join(folder, "c.yaml"), stringify(manifest("timetable")));
    const { url: remote } = await startHttp((_, response) => response.end(JSON.stringify(card("Remote"))));

    const { code, stdout, stderr } = await run(
      "register",
      folder,
      `${remote}/card.json?v=1`,
      "--labels",
      "env=test",
    );
    expect(code).toBe(1);
    expect(stdout).toMatch(/created +校车助手/);
    expect(stderr).toMatch(/b\.json: error/);
    expect(stderr).toContain("Registered 3 of 4");
    expect(namesOf(await admin.list({ labels: "env=test" }))).toEqual(["校车助手", "timetable", "Remote"]);
    expect((await run("register", folder, "--address", "http://127.0.0.1:1")).code).toBe(2);
  });

  it("list, search, show and deregister", async () => {
    const { run, admin } = await setUp();
    const original = `# kept\r\n${stringify(manifest("timetable", { capability: { description: "Finds bus departures" } }))}`;
    await admin.register(original);
    await admin.register(card("校车助手", { agentId: codeOf("bus"), version: "2.0.0" }));

    expect((await run("list")).stdout).toMatch(/^ID +NAME[^\n]*\n.*timetable.*\n.*校车助手/);
    expect(namesOf(JSON.parse((await run("list", "--version", "^2", "--json")).stdout).agents)).toEqual([
      "校车助手",
    ]);
    expect((await run("search", "bus", "departures")).stdout).toMatch(/timetable +work/);
    expect(await run("search", "量子力学")).toMatchObject({
      code: 0,
      stdout: "",
      stderr: expect.stringContaining("No agent"),
    });
    expect((await run("show", "校车助手")).stdout).toContain(codeOf("bus"));
    expect((await run("show", "timetable", "--format", "original")).stdout).toBe(original);
    expect(parse((await run("show", codeOf("bus"), "--format", "manifest")).stdout).metadata.name).toBe(
      "校车助手",
    );

    expect(await run("deregister", "nobody", "timetable", codeOf("bus"))).toMatchObject({ code: 1 });
    expect(await admin.list()).toEqual([]);
  });

  it("show a publisher's escape sequences as text", async () => {
    const { run, admin } = await setUp();
    await admin.register(card("Painter", { description: "red \u001b[31m \u009b2J \u202e" }));
    const { stdout } = await run("show", "Painter");
    expect(stdout).toContain("red \\u001b[31m \\u009b2J \\u202e");
  });

  it("watch until they are stopped", async () => {
    const { run, admin, env } = await setUp();
    await admin.register(card("Early", { agentId: codeOf("early") }));
    const { child, output, finished } = startCli(["watch", "--snapshot"], { env });
    await soon(() => output.stderr).toContain("Watching");
    await run("deregister", "Early");
    await soon(() => output.stdout).toMatch(
      new RegExp(`put ${codeOf("early")} Early .*\nremove ${codeOf("early")}\n$`),
    );
    child.kill("SIGINT");
    expect((await finished).code).toBe(0);
  });

  it("create, list and revoke tokens", async () => {
    const { run } = await setUp();
    const token = (
      await run("token", "create", "alice", "--groups", "hr,财务", "--labels", "env=prod")
    ).stdout.trim();
    const { tokens } = JSON.parse((await run("token", "list", "--json")).stdout);
    expect(tokens).toMatchObject([
      { name: "alice", role: "reader", groups: ["hr", "财务"], labels: { env: "prod" } },
    ]);
    expect((await run("list", "--token", token)).code).toBe(0);
    await run("token", "revoke", tokens[0].id);
    expect(await run("list", "--token", token)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("revoked"),
    });
  });

  it("send the local token to no other server, not even one that took over the port", async () => {
    const { run, url, kill } = await setUp();
    const seen = [];
    const record = (request, response) => {
      seen.push(request.headers.authorization);
      response.writeHead(404).end();
    };
    await run("list", "--url", (await startHttp(record)).url);
    await kill();
    await startHttp(record, Number(new URL(url).port));
    expect((await run("list")).stderr).toContain("not as a registry");
    expect(seen).toEqual([undefined, undefined]);
  });
});

describe("serve", () => {
  it.each([
    ["true", 200],
    ["false", 401],
    ["0", 401],
    ["", 401],
  ])("reads HUANGYE_OPEN=%s", async (value, status) => {
    const { url } = await serveProcess([], { HUANGYE_OPEN: value });
    expect((await fetch(`${url}/v1/agents`)).status).toBe(status);
  });

  it("stops cleanly on a signal, and names a port that is taken", async () => {
    const { url, kill } = await serveProcess();
    const second = await runCli(["serve", "--port", new URL(url).port], { env: scratchHome() });
    expect(second).toMatchObject({ code: 1, stderr: expect.stringContaining("in use") });
    expect((await kill("SIGTERM")).code).toBe(0);
  });

  it.each([[["serve", "--port", "many"]], [["search"]], [["nothing"]]])(
    "exits 2 on the wrong usage %j",
    async (args) => {
      expect((await runCli(args)).code).toBe(2);
    },
  );
});
