import { EventEmitter, once } from "node:events";
import express from "express";
import { describe, expect, it } from "vitest";
import { Huangye } from "../../src/index.js";
import { cardFor, startAgent } from "../support/a2a-agents.js";
import { deadUrl } from "../support/http-server.js";

const REQUEST = "weather forecast for 北京";
const ask = (record, options) => new Huangye({ registry: false, presets: [record] }).ask(REQUEST, options);

/** A GB/Z record, which names no A2A version. */
const recordAt = (accessAddress) => ({
  name: "Weather",
  version: "1.0.0",
  description: "Gives the weather forecast for a city",
  accessAddress,
  accessMethod: "JSONRPC",
  authentication: { scheme: "custom" },
  skills: [{ skillId: "forecast", skillName: "Weather forecast", skillDescription: "Rain or sun", tags: [] }],
});

function twoChunks(between = async () => {}) {
  return async (_text, say) => {
    say.task();
    say.status("working", "thinking");
    say.chunk("Sunny, ");
    await between();
    say.chunk("21 °C", { append: true });
    say.status("completed");
  };
}

describe.each([
  { version: "1.0", transport: "JSONRPC" },
  { version: "1.0", transport: "HTTP+JSON" },
  { version: "0.3.0", transport: "JSONRPC" },
  { version: "0.3.0", transport: "HTTP+JSON" },
  { version: "0.2.5", transport: "JSONRPC", cardPath: "/.well-known/agent.json" },
])("an A2A $version agent over $transport", (dialect) => {
  it("answers with a message", async () => {
    const agent = await startAgent(dialect);
    expect(await ask(agent.card)).toMatchObject({
      agent: { description: { name: "Weather" } },
      state: "completed",
      text: `echo: ${REQUEST}`,
      parts: [{ text: `echo: ${REQUEST}` }],
    });
    expect(agent.requests.filter(({ method }) => method === "POST")).toHaveLength(1);
  });

  it("answers with a task, and the handle survives JSON", async () => {
    const agent = await startAgent({ ...dialect, behave: twoChunks() });
    const { text, handle } = await ask(agent.card);
    expect(text).toBe("Sunny, 21 °C");
    expect(handle).toMatchObject({ taskId: expect.any(String), endpoint: { url: agent.url } });
    expect(JSON.parse(JSON.stringify(handle))).toEqual(handle);
  });

  it.each(["input-required", "failed", "completed"])("ends a task as %s, with its words", async (state) => {
    const behave = (_text, say) => [say.task(), say.status(state, "Which city?")];
    const agent = await startAgent({ ...dialect, behave });
    expect(await ask(agent.card)).toMatchObject({ state, text: "Which city?" });
  });

  it("is called by its record if it has no card", async () => {
    const agent = await startAgent({ ...dialect, cardPath: null });
    expect((await ask(agent.card)).text).toBe(`echo: ${REQUEST}`);
  });

  it("is called at the card's path on the record's bare origin, whatever host the card claims", async () => {
    const agent = await startAgent({ ...dialect, cardUrl: `${await deadUrl()}/a2a` });
    await ask(recordAt(agent.origin));
    expect(agent.received).toEqual([REQUEST]);
  });
});

describe("finding the way to an agent", () => {
  it("keeps the record's path against the card's", async () => {
    const agent = await startAgent({
      path: "/behind/proxy",
      cardUrl: `${await deadUrl()}/a2a`,
      version: "0.3.0",
    });
    await ask(recordAt(agent.url));
    expect(agent.received).toEqual([REQUEST]);
  });

  it("reads a card under the record's path", async () => {
    const agent = await startAgent({
      path: "/weather/rpc",
      cardPath: "/weather/.well-known/agent-card.json",
    });
    await ask(recordAt(`${agent.origin}/weather`));
    expect(agent.received).toEqual([REQUEST]);
  });

  it("ignores a neighbour's card at the host's root", async () => {
    const neighbour = cardFor(`${await deadUrl()}/other`, { name: "Other", transport: "HTTP+JSON" });
    const intercept = express
      .Router()
      .get("/.well-known/agent-card.json", (_, response) => response.json(neighbour));
    const agent = await startAgent({ intercept });
    expect((await ask(agent.card)).state).toBe("completed");
  });

  it("goes by the record if the card is broken", async () => {
    const intercept = express.Router().get("/{*any}", (_, response) => response.send("<html>"));
    expect((await ask((await startAgent({ intercept })).card)).state).toBe("completed");
  });

  it.each(["1.0", "0.3.0"])("reaches a %s agent when nothing names its version", async (version) => {
    const agent = await startAgent({ version, cardPath: null });
    await ask(recordAt(agent.url));
    expect(agent.received).toEqual([REQUEST]);
  });
});

describe("waiting for an answer", () => {
  it.each([
    { version: "1.0" },
    { version: "1.0", transport: "HTTP+JSON" },
    { version: "0.3.0" },
    { version: "0.2.5" },
  ])("gets a stream's first piece before the second is made: %j", async (dialect) => {
    const reader = new EventEmitter();
    const heard = once(reader, "text");
    const agent = await startAgent({ ...dialect, streaming: true, behave: twoChunks(() => heard) });
    const pieces = [];
    const reply = await ask(agent.card, { onText: (text) => pieces.push(text) && reader.emit("text") });
    expect(pieces).toEqual(["Sunny, ", "21 °C"]);
    expect(reply).toMatchObject({ state: "completed", text: "Sunny, 21 °C" });
  });

  it("gets the answer in one piece from a 0.3 agent over HTTP+JSON", async () => {
    const agent = await startAgent({
      version: "0.3.0",
      transport: "HTTP+JSON",
      streaming: true,
      behave: twoChunks(),
    });
    const pieces = [];
    await ask(agent.card, { onText: (text) => pieces.push(text) });
    expect(pieces).toEqual(["Sunny, 21 °C"]);
  });

  it("starts a new line when the agent replaces what it said", async () => {
    const behave = (_text, say) => [say.task(), say.chunk("Rain"), say.chunk("Sun"), say.status("completed")];
    const pieces = [];
    const reply = await ask((await startAgent({ streaming: true, behave })).card, {
      onText: (text) => pieces.push(text),
    });
    expect([pieces, reply.text]).toEqual([["Rain", "\nSun"], "Sun"]);
  });

  it("polls a task that is still working", async () => {
    const polls = new EventEmitter();
    const intercept = express.Router().post("/a2a", express.json(), ({ body }, _response, next) => {
      if (body.method === "SendMessage") body.params.configuration = { returnImmediately: true };
      else polls.emit("poll");
      next();
    });
    const agent = await startAgent({ intercept, behave: twoChunks(() => once(polls, "poll")) });
    expect(await ask(agent.card)).toMatchObject({ state: "completed", text: "Sunny, 21 °C" });
    expect(agent.received).toHaveLength(1);
  });

  it("asks for the task after its stream was cut", async () => {
    const polls = new EventEmitter();
    const sockets = [];
    const intercept = express.Router().post("/a2a", (request, _response, next) => {
      if (sockets.push(request.socket) > 1) polls.emit("poll");
      next();
    });
    const agent = await startAgent({
      intercept,
      streaming: true,
      behave: twoChunks(() => once(polls, "poll")),
    });
    const pieces = [];
    await ask(agent.card, { onText: (text) => pieces.push(text) && sockets[0].destroy() });
    expect(pieces).toEqual(["Sunny, ", "21 °C"]);
    expect(agent.received).toHaveLength(1);
  });

  it("gives up at the timeout", async () => {
    const agent = await startAgent({ behave: () => new Promise(() => {}) });
    await expect(ask(agent.card, { timeout: 1500 })).rejects.toMatchObject({
      code: "agent_failed",
      message: expect.stringContaining(`"Weather" at ${agent.url} failed (it did not finish within 1.5 s`),
    });
  });

  it("stops when the caller says so", async () => {
    const caller = new AbortController();
    const agent = await startAgent({ behave: () => new Promise(() => caller.abort(new Error("enough"))) });
    await expect(ask(agent.card, { signal: caller.signal })).rejects.toThrow(/^enough$/);
  });

  it("gives data and files as parts, and as text", async () => {
    const parts = [{ data: { rain: false } }, { raw: "aGk=", filename: "map.png", mediaType: "image/png" }];
    const agent = await startAgent({ behave: (_text, say) => say.message("Here:", ...parts) });
    expect(await ask(agent.card)).toMatchObject({
      parts: [{ text: "Here:" }, parts[0], { base64: "aGk=", filename: "map.png" }],
      text: 'Here:\n{\n  "rain": false\n}\n[file map.png image/png]',
    });
  });

  it("reports an agent's refusal", async () => {
    const agent = await startAgent({ intercept: (_, response) => response.status(401).send("Who are you?") });
    await expect(ask(agent.card)).rejects.toMatchObject({
      code: "agent_refused",
      message: expect.stringContaining("401"),
    });
  });
});
