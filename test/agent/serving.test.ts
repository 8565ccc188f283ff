import { describe, expect, it, onTestFinished, vi } from "vitest";
import {
  capabilityHandler,
  Huangye,
  HuangyeError,
  InputError,
  readDocument,
  serveCapabilities,
} from "../../src/index.js";
import { fetchDocument } from "../../src/network/fetch-document.js";
import { startRegistry } from "../support/registry.js";
import { soon } from "../support/soon.js";
import { countOf, lively } from "./support.js";

const numbered = { type: "object", required: ["n"], properties: { n: { type: "integer" } } };
const doubler = ({ capability = {}, endpoint = {}, others = [] } = {}) =>
  lively("doubler", {
    capability: { inputSchema: numbered, outputSchema: numbered, ...capability },
    endpoints: [
      { protocol: "http", url: "http://127.0.0.1:9", healthCheck: "/alive", ...endpoint },
      ...others,
    ],
  });
const work = ({ n }) => ({ n: 2 * n });
const get = (path) => new Request(`http://127.0.0.1:9${path}`);
const post = (body, { path = "/work", headers = {} } = {}) =>
  new Request(`http://127.0.0.1:9${path}`, { method: "POST", body, headers });

describe("capabilityHandler", () => {
  it("answers a call, and points at what is wrong with bad input", async () => {
    const handle = await capabilityHandler(doubler(), { work });
    expect(await (await handle(post('{"n":4}'))).json()).toEqual({ n: 8 });
    expect(await (await handle(post('{"n":"4"}'))).json()).toMatchObject({
      status: 400,
      errors: [{ pointer: "/n" }],
    });
  });

  it.each([
    ["broken JSON", post("{"), 400],
    ["a large body", post(`"${"x".repeat(100)}"`), 413],
    ["a web page", post('{"n":1}', { headers: { origin: "http://127.0.0.1:9" } }), 403],
    ["another method", get("/work"), 405],
    ["another path", post("{}", { path: "/%zz" }), 404],
  ])("refuses %s", async (_, request, status) => {
    const handle = await capabilityHandler(doubler(), { work }, { maxBodyBytes: 50 });
    expect((await handle(request)).status).toBe(status);
  });

  it.each([
    ["an error", () => Promise.reject(new Error("hunter2"))],
    ["a failed call of its own", () => Promise.reject(new HuangyeError("unauthenticated", "hunter2"))],
    ["output that breaks the schema", () => ({ n: "hunter2" })],
  ])("logs %s and shows nothing of it", async (_, failing) => {
    const onError = vi.fn();
    const response = await (await capabilityHandler(doubler(), { work: failing }, { onError }))(
      post('{"n":1}'),
    );
    expect(response.status).toBe(500);
    expect(await response.text()).not.toContain("hunter2");
    expect(onError).toHaveBeenCalledExactlyOnceWith(expect.any(Error), "work");
  });

  it("shows an InputError", async () => {
    const handle = await capabilityHandler(doubler(), {
      work: () => Promise.reject(new InputError("Too odd.")),
    });
    expect(await (await handle(post('{"n":1}'))).json()).toMatchObject({ status: 400, detail: "Too odd." });
  });

  it.each([
    [/work has no handler/, doubler(), {}, {}],
    [/rest is not in the document/, doubler(), { work, rest: work }, {}],
    [/cannot be used/, doubler({ capability: { inputSchema: { type: "thing" } } }), { work }, {}],
    [/protocol http/, doubler({ endpoint: { protocol: "a2a" } }), { work }, {}],
    [/give a secret/, doubler({ endpoint: { auth: { type: "bearer" } } }), { work }, { secret: "" }],
    [/give an authorize/, doubler({ endpoint: { auth: { type: "oauth2" } } }), { work }, { secret: "s" }],
    [/allowedCallers/, doubler({ capability: { allowedCallers: ["hr"] } }), { work }, {}],
    [/declares no authentication/, doubler(), { work }, { secret: "s" }],
  ])("does not start: %s", async (message, document, handlers, options) => {
    await expect(capabilityHandler(document, handlers, options)).rejects.toThrow(message);
  });

  it.each([
    [{ type: "bearer" }, (key) => ({ headers: { authorization: `Bearer ${key}` } })],
    [{ type: "basic" }, (key) => ({ headers: { authorization: `Basic ${btoa(key)}` } })],
    [
      { type: "apiKey", keyName: "X-Key", template: "Key {key}" },
      (key) => ({ headers: { "x-key": `Key ${key}` } }),
    ],
    [{ type: "apiKey", in: "query", keyName: "k" }, (key) => ({ path: `/work?k=${key}` })],
    [{ type: "apiKey", in: "cookie", keyName: "k" }, (key) => ({ headers: { cookie: `a=b; k=${key}` } })],
  ])("requires the secret of %j", async (auth, present) => {
    const handle = await capabilityHandler(
      doubler({ endpoint: { auth } }),
      { work },
      { secret: ["old", "me:new"] },
    );
    const requests = [present("me:new"), present("old"), present("wrong"), {}].map((each) =>
      post('{"n":1}', each),
    );
    const responses = await Promise.all([...requests, get("/alive")].map(handle));
    expect(responses.map(({ status }) => status)).toEqual([200, 200, 401, 401, 200]);
  });

  it("serves a Chinese name with and without the path of its address", async () => {
    const document = doubler({ capability: { name: "加倍" } });
    const handle = await capabilityHandler(document, { 加倍: work }, { address: "http://127.0.0.1:9/maths" });
    for (const path of ["/加倍", "/maths/加倍"])
      expect((await handle(post('{"n":1}', { path }))).status).toBe(200);
  });

  it("tells its health and load, and has a card of only what it speaks", async () => {
    const document = doubler({ others: [{ protocol: "a2a", url: "http://127.0.0.1:9/a2a" }] });
    let finish;
    const slow = () => new Promise((resolve) => (finish = resolve));
    const handle = await capabilityHandler(document, { work: slow }, { capacity: 2, isHealthy: () => false });
    const call = handle(post('{"n":1}'));
    await soon(handle.load).toBe(0.5);
    expect(await (await handle(get("/info"))).json()).toMatchObject({ name: "doubler", load: 0.5 });
    finish({ n: 2 });
    await call;
    expect(handle.load()).toBe(0);
    expect((await handle(get("/alive"))).status).toBe(503);
    const { description } = readDocument(await (await handle(get("/.well-known/agent-card.json"))).text());
    expect(description.endpoints.map(({ protocol }) => protocol)).toEqual(["http"]);
    expect(description.skills[0].inputSchema).toEqual(numbered);
  });
});

describe("serveCapabilities", () => {
  async function served(handlers, options) {
    const agent = await serveCapabilities(doubler(), handlers, { port: 0, pause: 0, ...options });
    onTestFinished(() => agent.close());
    return agent;
  }

  it("announces where it listens, and on close leaves and lets a call finish", async () => {
    const { url, admin } = await startRegistry({ open: true });
    let finish;
    const agent = await served({ work: () => new Promise((resolve) => (finish = resolve)) }, { url });
    expect((await admin.get(agent.id)).description.accessAddress).toBe(`http://127.0.0.1:${agent.port}`);
    const call = fetch(`${agent.address}/work`, { method: "POST", body: '{"n":1}' });
    await soon(async () => (await admin.get(agent.id)).load).toBe(1 / 16);
    const closing = agent.close();
    await soon(countOf(admin)).toBe(0);
    finish({ n: 2 });
    expect(await (await call).json()).toEqual({ n: 2 });
    await closing;
    await expect(fetch(`${agent.address}/info`)).rejects.toThrow();
  });

  it("is read by presets and by its origin, and refuses a large body over a socket", async () => {
    const { address } = await served({ work }, { registry: false, maxBodyBytes: 1000 });
    const [found] = await new Huangye({ registry: false, presets: [address] }).search("doubler work", {
      minConfidence: 0,
    });
    expect(new URL(found.agent.description.accessAddress).origin).toBe(address);
    expect(readDocument(await fetchDocument(address)).description.name).toBe("doubler");
    const body = new Blob(["x".repeat(5000)]).stream();
    expect((await fetch(`${address}/work`, { method: "POST", body, duplex: "half" })).status).toBe(413);
  });

  it("frees its port after a refusal", async () => {
    const { url } = await startRegistry();
    const { port, close } = await served({ work }, { registry: false });
    await close();
    await expect(served({ work }, { url, port })).rejects.toMatchObject({ code: "unauthenticated" });
    expect((await served({ work }, { registry: false, port })).port).toBe(port);
  });
});
