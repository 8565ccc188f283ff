import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { card, codeOf, manifest } from "../support/cards.js";
import { runCli } from "../support/cli.js";
import { scratchFolder } from "../support/files.js";
import { deadUrl, startSite } from "../support/http-server.js";
import { startRegistry } from "../support/registry.js";
import { soon } from "../support/soon.js";

async function setUp(options = {}) {
  const registry = await startRegistry(options);
  const token = await registry.tokenFor("alice", "publisher");
  const alice = await registry.clientFor("alice", "publisher");
  const file = (document) => {
    const path = join(scratchFolder(), "agent.json");
    writeFileSync(path, JSON.stringify(document));
    return path;
  };
  const run = (...args) =>
    runCli(["doctor", ...args], { env: { HUANGYE_URL: registry.url, HUANGYE_TOKEN: token } });
  /** The step that failed, with what it said. */
  async function trouble(...args) {
    const { code, stdout } = await run(...args, "--json");
    const { step, ok, detail, fix } = JSON.parse(stdout).steps.at(-1);
    expect([code, ok]).toEqual([1, false]);
    return `${step}: ${detail} ${fix}`;
  }
  return { ...registry, alice, file, run, trouble };
}

describe("doctor", () => {
  it("passes every step of an agent that works, and calls it only when told to", async () => {
    const { alice, file, run } = await setUp();
    const { url, requests } = await startSite({ "/work": { done: true } });
    const document = manifest("worker", { url });
    await alice.register(document, { instance: "one" });
    expect(await run(file(document))).toMatchObject({ code: 0 });
    expect(requests).toEqual([]);
    const { code, stdout } = await run(file(document), "--text", "worker", "--input", "{}");
    expect(stdout.match(/(?<=^ok +)\w+/gm).join(" ")).toBe(
      "document registry register record visible filters search callable reachable call",
    );
    expect([code, stdout]).toEqual([0, expect.stringContaining('{"done":true}')]);
  });

  it("says why an agent cannot register, and registers nothing", async () => {
    const { admin, file, trouble, tokenFor } = await setUp();
    await admin.register(card("Taken", { agentId: codeOf("taken") }));
    const good = file(manifest("worker"));
    expect(await trouble(file(card("Bad", { agentId: "1.2" })))).toMatch(/^document: .*agentId/s);
    expect(await trouble(good, "--url", await deadUrl())).toMatch(/^registry: .*huangye serve/);
    expect(await trouble(good, "--token", "wrong")).toMatch(/^registry: .*HUANGYE_TOKEN/);
    expect(await trouble(good, "--token", await tokenFor("bob", "reader"))).toMatch(/^register: .*role/);
    expect(await trouble(file(card("Mine", { agentId: codeOf("taken") })))).toMatch(/^register: .*transfer/);
    expect(await trouble(good)).toMatch(/^record: .*no record of worker.*lease/);
    expect(await admin.list()).toHaveLength(1);
  });

  it("says why an agent is not found", async () => {
    const { alice, trouble } = await setUp({ probes: { interval: 0.02, grace: 0 } });
    await alice.register(card("Hidden", { discoverable: false }));
    await alice.register(card("Payroll"), { groups: "hr" });
    await alice.register(manifest("worker", { labels: { env: "production" } }));
    await alice.register(manifest("sick", { url: await deadUrl() }), { check: "tcp" });
    await soon(() => alice.list({ name: "sick" })).toEqual([]);
    expect(await trouble("Hidden")).toMatch(/^visible: .*discoverable/);
    expect(await trouble("Payroll")).toMatch(/^visible: .*groups hr/);
    expect(await trouble("sick")).toMatch(/^visible: .*since .*ECONNREFUSED/);
    expect(await trouble("worker", "--labels", "env=Production")).toMatch(
      /^filters: .*labels: env=production/,
    );
    expect(await trouble("worker", "--text", "订一张机票")).toMatch(/^search: .*examples/);
  });

  it("says why a call fails", async () => {
    const { alice, trouble } = await setUp();
    const { url } = await startSite({});
    await alice.register(
      manifest("locked", { endpoints: [{ protocol: "http", url, auth: { type: "bearer" } }] }),
    );
    await alice.register(manifest("stopped", { url: await deadUrl() }));
    await alice.register(
      manifest("astray", { url, capability: { inputSchema: { type: "object", required: ["id"] } } }),
    );
    expect(await trouble("locked")).toMatch(/^callable: .*secret/);
    expect(await trouble("stopped")).toMatch(/^reachable: .*ECONNREFUSED.*HUANGYE_ADVERTISE_URL/);
    expect(await trouble("astray", "--input", "{}")).toMatch(/^call: .*inputSchema/s);
    expect(await trouble("astray", "--input", '{"id":1}')).toMatch(/^call: .*404.*`path`/s);
    expect(await trouble("astray", "--input", "{}", "--capability", "wo*")).toMatch(/^call: .*in full/s);
  });
});
