import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { describe, expect, it } from "vitest";
import { caller, errorOf } from "../support/callees.js";
import { mcpServer } from "../support/cards.js";
import { startHttp } from "../support/http-server.js";
import { startMcp } from "../support/mcp-servers.js";

const name = "test.example/dictionary";
const callerOf = (document, options = {}) => caller({ registry: false, presets: [document], ...options });
const documentAt = (url, type = "streamable-http") => mcpServer(name, { remotes: [{ type, url }] });

describe.each(["current", "sessions", "sse"])("an MCP server of the kind %s", (kind) => {
  it("has its tools called by name, after one handshake", async () => {
    const server = await startMcp(kind);
    const pages = callerOf(server.document);
    expect(await pages.call("add", { a: 1, b: 2 }, { name })).toEqual({ sum: 3 });
    const before = server.requests.length;
    expect(await pages.call("define", { word: "教室" }, { name })).toBe("教室: a word");
    expect(server.requests.length - before).toBe(1);
  });

  it("gets no call with a wrong input or for an unknown tool", async () => {
    const server = await startMcp(kind);
    const pages = callerOf(server.document);
    await expect(pages.call("add", { a: 1 }, { name })).rejects.toMatchObject({
      errors: [{ pointer: "/b" }],
    });
    await expect(pages.call("fly", {}, { name })).rejects.toThrow("Name one of these: define, add");
    expect(server.calls).toEqual([]);
  });

  it("is asked through its one tool that takes text, and a tool's error is a failed reply", async () => {
    const pages = callerOf((await startMcp(kind)).document);
    const reply = await pages.ask("dictionary", { minConfidence: 0 });
    expect(reply).toMatchObject({ state: "completed", text: "dictionary: a word" });
    expect(await pages.send(reply.handle, "xyzzy")).toMatchObject({ state: "failed" });
  });

  it("fails a call at its death, without waiting for the timeout", async () => {
    const server = await startMcp(kind, { onDefine: () => new Promise(() => setTimeout(server.close, 50)) });
    const error = await errorOf(callerOf(server.document).call("define", { word: "a" }, { name }));
    expect(error).toMatchObject({ code: "agent_failed", mayHaveArrived: true });
    expect(server.calls).toEqual(["a"]);
  });

  it("is unreachable once it is gone", async () => {
    const server = await startMcp(kind);
    await server.close();
    const error = await errorOf(callerOf(server.document).call("define", { word: "a" }, { name }));
    expect(error).toMatchObject({ code: "agent_unreachable", mayHaveArrived: false });
  });

  it("does not keep a caller's process alive", async () => {
    const { document } = await startMcp(kind);
    const program = `
      import { Huangye } from "huangye";
      const pages = new Huangye({ registry: false, presets: [${JSON.stringify(document)}] });
      console.log(await pages.call("define", { word: "a" }, { name: "${name}" }));`;
    const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", program]);
    expect(stdout).toBe("a: a word\n");
  });
});

it("opens a new session where the server has forgotten the old, and ends it on close", async () => {
  const server = await startMcp("sessions");
  const pages = callerOf(server.document);
  await pages.call("define", { word: "a" }, { name });
  server.sessions.clear();
  await pages.call("define", { word: "b" }, { name });
  expect([server.calls, server.sessions.size]).toEqual([["a", "b"], 1]);
  await pages.close();
  expect(server.sessions.size).toBe(0);
});

it("falls back to SSE where the record is wrong", async () => {
  const { url } = await startMcp("sse");
  expect(await callerOf(documentAt(`${url}/mcp`)).call("define", { word: "a" }, { name })).toBe("a: a word");
});

it.each(["streamable-http", "sse"])("takes a 401 over %s for a refusal", async (type) => {
  const { url } = await startHttp((_, response) => response.writeHead(401).end());
  const error = await errorOf(callerOf(documentAt(url, type)).call("define", {}, { name }));
  expect(error).toMatchObject({ code: "agent_refused", httpStatus: 401, mayHaveArrived: false });
});

it("goes through the address guard", async () => {
  const server = await startMcp();
  const pages = callerOf(server.document, { network: { refuse: ["loopback"] } });
  await expect(pages.call("define", {}, { name })).rejects.toMatchObject({ code: "address_refused" });
  expect(server.requests).toEqual([]);
});
