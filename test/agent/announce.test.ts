import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { starterDocument } from "../../src/description/starter.js";
import { announce } from "../../src/index.js";
import { card, codeOf } from "../support/cards.js";
import { deadUrl, startHttp } from "../support/http-server.js";
import { startRegistry } from "../support/registry.js";
import { soon } from "../support/soon.js";
import { countOf, fileOf, lively, script, startProcess } from "./support.js";

async function announced(document, options) {
  const presence = await announce(document, { onWarning: () => {}, ...options });
  onTestFinished(() => presence.close());
  return presence;
}

function setEnv(name, value) {
  vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

/** Passes requests on to a registry, each once `gate` has let it. */
function startProxy(url, gate) {
  return startHttp(async (request, response) => {
    const body = (await text(request)) || undefined;
    await gate(request);
    const reply = await fetch(url + request.url, { method: request.method, body });
    response.writeHead(reply.status, { "content-type": reply.headers.get("content-type") ?? "" });
    response.end(await reply.text());
  });
}

describe("announce", () => {
  it("takes a path, text or an object, makes each its own instance, and leaves on close", async () => {
    const { url, admin, adminToken: token } = await startRegistry();
    const document = lively("worker");
    const sources = [fileOf(document), JSON.stringify(document), document];
    const presences = await Promise.all(sources.map((source) => announced(source, { url, token })));
    const agents = await admin.list();
    expect(agents.map(({ id }) => id).sort()).toEqual(presences.map(({ id }) => id).sort());
    expect(agents.map(({ ttl }) => ttl)).toEqual([600, 600, 600]);
    await presences[0].close();
    expect(await admin.list()).toHaveLength(2);
  });

  it.each(["gbz185", "a2a", "a2a-0.2", "mcp", "acs"])("announces a document in %s", async (format) => {
    const { url, admin } = await startRegistry({ open: true });
    const { id } = await announced(starterDocument(format), { url });
    expect(await admin.get(id)).toMatchObject({ format, ttl: 90 });
  });

  it("is the same instance again at the same advertised address", async () => {
    const { url, admin } = await startRegistry({ open: true });
    setEnv("HUANGYE_ADVERTISE_URL", "http://127.0.0.1:19");
    const [first, second] = [
      await announced(lively("worker"), { url }),
      await announced(lively("worker"), { url }),
    ];
    expect(second.id).toBe(first.id);
    expect((await admin.get(first.id)).description.accessAddress).toBe("http://127.0.0.1:19");
  });

  it("throws on a bad document and on a refusal", async () => {
    const { url, admin, tokenFor } = await startRegistry();
    const coded = card("taken", { agentId: codeOf("taken") });
    await admin.register(coded);
    const codeFor = (document, token) => announce(document, { url, token }).catch(({ code }) => code);
    expect(await codeFor({ kind: "Agent", spec: {} }, "")).toBe("invalid_document");
    expect(await codeFor(coded, "")).toBe("unauthenticated");
    expect(await codeFor(coded, await tokenFor("reader", "reader"))).toBe("forbidden");
    expect(await codeFor(coded, await tokenFor("other", "publisher"))).toBe("conflict");
  });

  it("reports its load, survives a faulty figure, and registers again when it is forgotten", async () => {
    const { url, admin } = await startRegistry({ open: true });
    const load = vi.fn(() => 0.25);
    const { id } = await announced(lively("worker"), { url, load });
    await soon(async () => (await admin.get(id)).load).toBe(0.25);
    load.mockImplementation(() => Number.NaN);
    await admin.deregister(id);
    await soon(async () => (await admin.list())[0]?.id).toBe(id);
  });

  it("resolves during an outage, warns once, and registers when the registry comes", async () => {
    const url = await deadUrl();
    const onWarning = vi.fn();
    const connect = vi.fn(() => ({ url }));
    const presence = await announced(lively("worker"), { url, connect, onWarning });
    await soon(() => connect.mock.calls.length).toBeGreaterThan(8);
    expect(presence.id).toBeUndefined();
    expect(onWarning).toHaveBeenCalledOnce();
    const { admin } = await startRegistry({ open: true, port: Number(new URL(url).port) });
    await soon(() => presence.id).toBeDefined();
    expect(await admin.list()).toHaveLength(1);
  });

  it("fails over from a registry that hangs, and leaves both", async () => {
    const [first, second] = [await startRegistry({ open: true }), await startRegistry({ open: true })];
    const hanging = await startProxy(first.url, ({ method }) => method === "PUT" && new Promise(() => {}));
    const discovery = { registryServers: [await deadUrl(), hanging.url, second.url] };
    const presence = await announced(lively("worker", { discovery }));
    expect(await first.admin.list()).toHaveLength(1);
    await soon(countOf(second.admin)).toBe(1);
    await presence.close();
    expect([await first.admin.list(), await second.admin.list()]).toEqual([[], []]);
  });

  it("prefers url to HUANGYE_URL, and that to the document's registries", async () => {
    const [given, fromEnv] = [await startRegistry({ open: true }), await startRegistry({ open: true })];
    const declared = await startHttp((_, response) => response.end());
    const document = lively("worker", { discovery: { registryServers: [declared.url] } });
    setEnv("HUANGYE_URL", fromEnv.url);
    await announced(document, { url: given.url });
    expect([await countOf(given.admin)(), await countOf(fromEnv.admin)()]).toEqual([1, 0]);
    await announced(document);
    expect([await countOf(fromEnv.admin)(), declared.requests.length]).toEqual([1, 0]);
  });

  it("is not revived by a registration that lands after close", async () => {
    const { url, admin } = await startRegistry({ open: true });
    const held = [];
    let holding = false;
    const proxy = await startProxy(
      url,
      ({ method }) => holding && method === "POST" && new Promise((go) => held.push(go)),
    );
    const presence = await announced(lively("worker"), { url: proxy.url });
    holding = true;
    await admin.deregister(presence.id);
    await soon(() => held.length).toBeGreaterThan(0);
    const closing = presence.close();
    await soon(() => proxy.requests.some(({ method }) => method === "DELETE")).toBe(true);
    holding = false;
    for (const go of held) go();
    await closing;
    expect(proxy.requests.filter(({ method }) => method === "DELETE").length).toBeGreaterThan(1);
    expect(await admin.list()).toEqual([]);
  });
});

describe.skipIf(process.platform === "win32")("at shutdown", () => {
  it.each([
    ["SIGINT", "", { signal: "SIGINT" }],
    ["SIGTERM", "", { signal: "SIGTERM" }],
    ["SIGTERM", `process.once("SIGTERM", () => { process.exitCode = 7; });`, { code: 7 }],
  ])("leaves at %s and lets the program end its own way: %s", async (signal, prelude, ending) => {
    const { url, admin } = await startRegistry({ open: true });
    const source = `import { announce } from "huangye"; ${prelude}
      await announce(${JSON.stringify(lively("one"))});
      await announce(${JSON.stringify(lively("two"))});`;
    const { child, finished } = startProcess(script(source), { HUANGYE_URL: url });
    await soon(countOf(admin)).toBe(2);
    child.kill(signal);
    expect(await finished).toMatchObject(ending);
    expect(await admin.list()).toEqual([]);
  });
});

it("takes the URL of a file, as a module finds one beside itself", async () => {
  const { url, adminToken: token, admin } = await startRegistry();
  const presence = await announce(pathToFileURL(fileOf(lively("worker"))), { url, token });
  onTestFinished(presence.close);
  expect((await admin.get(presence.id)).description.name).toBe("worker");
});
