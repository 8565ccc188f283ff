import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { stringify } from "yaml";
import { Huangye } from "../../src/index.js";
import { cardFor, startAgent } from "../support/a2a-agents.js";
import { scratchFolder } from "../support/files.js";
import { deadUrl, startSite } from "../support/http-server.js";
import { startRegistry } from "../support/registry.js";

const CODE = "1.2.156.3088.1.TEST.TEAM.A1.I1";

const record = (name, fields = {}) => ({
  name,
  version: "1.0.0",
  description: "Gives the weather forecast",
  accessAddress: "http://agent.test",
  accessMethod: "JSONRPC",
  skills: [
    { skillId: "forecast", skillName: "Weather forecast", skillDescription: "天气预报", tags: ["weather"] },
  ],
  ...fields,
});

function client(options) {
  const warnings = [];
  const pages = new Huangye({ ...options, onWarning: (message) => warnings.push(message) });
  const search = async (text = "weather forecast", filters = {}) =>
    (await pages.search(text, filters))
      .map(({ agent, source }) => `${agent.description.name} from ${source.kind}`)
      .sort();
  return { pages, search, warnings };
}

describe("presets", () => {
  it("are files, folders, documents, cards and lists, and need no registry", async () => {
    const [folder, file] = [scratchFolder(), join(scratchFolder(), "b.json")];
    writeFileSync(join(folder, "a.yaml"), stringify(record("A")));
    writeFileSync(file, JSON.stringify(record("B")));
    const site = await startSite({
      "/.well-known/agent.json": cardFor("http://agent.test", { name: "D" }),
      "/.well-known/agents": { count: 1, agents: [record("E")] },
      "/cards?f": record("F"),
    });
    const presets = [folder, file, record("C"), site.url, `${site.url}/cards?f`];
    const { pages, warnings } = client({ registry: false, presets });
    const found = await pages.search("weather forecast");
    expect(
      Object.fromEntries(found.map(({ agent, source }) => [agent.description.name, source.location])),
    ).toEqual({
      A: join(folder, "a.yaml"),
      B: file,
      C: "presets[2]",
      D: site.url,
      E: `${site.url}/.well-known/agents#1`,
      F: `${site.url}/cards?f`,
    });
    expect(warnings).toEqual([]);
  });

  it("are filtered and hidden as the registry's records are", async () => {
    const presets = [
      record("Old"),
      record("New", { version: "2.0.0" }),
      record("Hidden", { discoverable: false }),
    ];
    const { search } = client({ registry: false, presets });
    expect(await search("天气预报")).toEqual(["New from preset", "Old from preset"]);
    expect(await search("天气预报", { version: "^2" })).toEqual(["New from preset"]);
    expect(await search("book a flight")).toEqual([]);
    await expect(search(" ")).rejects.toMatchObject({ code: "invalid_request" });
  });

  it("keep their local code from one client to the next", async () => {
    const find = () => client({ registry: false, presets: [record("A")] }).pages.search("weather forecast");
    const [[first], [second]] = [await find(), await find()];
    expect(first.agent.id).toMatch(/^1\.2\.156\.3088\.1\.LOCAL\.PRESET\.[0-9A-Z]{9}\.1$/);
    expect(second.agent.id).toBe(first.agent.id);
  });

  it("are skipped one by one if bad, with a warning each", async () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, "bad.json"), "{");
    writeFileSync(join(folder, "good.json"), JSON.stringify(record("A")));
    const list = await startSite({ "/.well-known/agents": [{ nonsense: true }, record("B")] });
    const [empty, dead] = [(await startSite({})).url, await deadUrl()];
    const { search, warnings } = client({
      registry: false,
      presets: [folder, join(folder, "gone.json"), list.url, empty, dead],
    });
    expect(await search()).toEqual(["A from preset", "B from preset"]);
    expect(warnings).toHaveLength(5);
    for (const name of ["bad.json", "gone.json", "agents#1", empty, dead])
      expect(warnings.join()).toContain(name);
  });

  it("are read again after a minute", async () => {
    const pages = {};
    const { search } = client({ registry: false, presets: [`${(await startSite(pages)).url}/card`] });
    expect(await search()).toEqual([]);
    pages["/card"] = record("A");
    vi.setSystemTime(Date.now() + 61_000);
    onTestFinished(() => void vi.useRealTimers());
    expect(await search()).toEqual(["A from preset"]);
  });

  it("take localhost in a host's own card to mean that host", async () => {
    const agent = await startAgent({ cardUrl: `${(await deadUrl()).replace("127.0.0.1", "localhost")}/a2a` });
    const { pages } = client({ registry: false, presets: [agent.origin] });
    expect((await pages.ask("weather forecast")).handle.endpoint.url).toBe(agent.url);
  });

  it("are strangers to each other", async () => {
    const other = await startAgent({ name: "Other", description: "Tides, holidays and a weather forecast" });
    const { pages } = client({ registry: false, presets: [cardFor(await deadUrl()), other.card] });
    await expect(pages.ask("weather forecast")).rejects.toThrow("have other owners");
    expect(other.requests).toEqual([]);
  });
});

describe("presets beside a registry", () => {
  it("add to its results, and lose to it for the same agent", async () => {
    const { url, admin, adminToken: token } = await startRegistry();
    await admin.register(record("Coded", { agentId: CODE }));
    await admin.register(record("Plain"));
    const presets = [record("Copy", { agentId: CODE }), record("Plain"), record("Extra")];
    const { search } = client({ url, token, presets });
    expect(await search()).toEqual(["Coded from registry", "Extra from preset", "Plain from registry"]);
    expect(await search("weather forecast", { limit: 2 })).toHaveLength(2);
  });

  it("do not bring back an agent that the registry has changed or hidden", async () => {
    const { url, admin, adminToken: token } = await startRegistry();
    await admin.register(record("Retired", { agentId: CODE, discoverable: false }));
    await admin.register(record("Changed", { description: "Sells tickets", skills: [] }));
    const presets = [record("Retired", { agentId: CODE }), record("Changed")];
    expect(await client({ url, token, presets }).search()).toEqual([]);
  });

  it("work for a caller without a token", async () => {
    const { url } = await startRegistry({ public: true });
    expect(await client({ url, token: "", presets: [record("A")] }).search()).toEqual(["A from preset"]);
  });

  it("answer while it is down, but do not claim that nobody fits", async () => {
    const { search, warnings } = client({ url: await deadUrl(), presets: [record("A")] });
    expect(await search()).toEqual(["A from preset"]);
    expect(warnings).toEqual([expect.stringContaining("No registry answers")]);
    await expect(search("book a flight")).rejects.toMatchObject({ code: "registry_unreachable" });
  });

  it("do not cover up its refusal", async () => {
    const { url } = await startRegistry();
    const { search } = client({ url, token: "hy_wrong", presets: [record("A")] });
    await expect(search()).rejects.toMatchObject({ code: "unauthenticated" });
  });
});

describe("the cache", () => {
  async function setUp() {
    const { server } = await startRegistry();
    const { agent } = await server.call("registerAgent", { document: record("A") });
    const { id, token } = await server.call("createToken", { name: "me", role: "reader" });
    const options = { url: server.url, token, cache: join(scratchFolder(), "state", "cache.json") };
    await client(options).search();
    return { server, stop: server.close, options, agentId: agent.id, tokenId: id };
  }
  const down = { code: "registry_unreachable" };

  it("answers old and new requests for a new client while the registry is down", async () => {
    const { stop, options } = await setUp();
    await stop();
    expect(await client(options).search()).toEqual(["A from cache"]);
    expect(await client(options).search("天气预报")).toEqual(["A from cache"]);
  });

  it("is private, and holds no token", async () => {
    const { cache, token } = (await setUp()).options;
    if (process.platform !== "win32") expect(statSync(cache).mode & 0o777).toBe(0o600);
    expect(readFileSync(cache, "utf8")).not.toContain(token);
  });

  it("answers for no other token or registry", async () => {
    const { stop, options } = await setUp();
    const otherUrl = await deadUrl();
    await stop();
    await expect(client({ ...options, token: "hy_other" }).search()).rejects.toMatchObject(down);
    await expect(client({ ...options, url: otherUrl }).search()).rejects.toMatchObject(down);
  });

  it("forgets an agent that has gone", async () => {
    const { server, stop, options, agentId } = await setUp();
    const { search } = client(options);
    await search("天气预报");
    await server.call("removeAgent", { id: agentId });
    expect(await search()).toEqual([]);
    await stop();
    await expect(search("天气预报")).rejects.toMatchObject(down);
  });

  it("forgets what a revoked token saw", async () => {
    const { server, stop, options, tokenId } = await setUp();
    await server.call("revokeToken", { id: tokenId });
    await expect(client(options).search()).rejects.toMatchObject({ code: "unauthenticated" });
    await stop();
    await expect(client(options).search()).rejects.toMatchObject(down);
  });

  it("mends itself if damaged", async () => {
    const { stop, options } = await setUp();
    writeFileSync(options.cache, readFileSync(options.cache).subarray(0, 50));
    await client(options).search();
    await stop();
    expect(await client(options).search()).toEqual(["A from cache"]);
  });

  it("leaves a file that is no cache alone", async () => {
    const { options } = await setUp();
    writeFileSync(options.cache, "my notes");
    const { search, warnings } = client(options);
    expect(await search()).toEqual(["A from registry"]);
    expect(warnings).toEqual([expect.stringContaining("holds something else")]);
    expect(readFileSync(options.cache, "utf8")).toBe("my notes");
  });
});
