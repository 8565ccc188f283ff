import { describe, expect, it } from "vitest";
import { agentCodeOf } from "../../src/description/identity-code.js";
import { askingForCity, startAgent } from "../support/a2a-agents.js";
import { startHttpAgent, startMarket } from "../support/callees.js";
import { manifest } from "../support/cards.js";

const REQUEST = "weather forecast";

async function setUp(options) {
  const market = await startMarket();
  const replicas = new Map();
  for (const agent of [await startAgent(options), await startAgent(options)]) {
    replicas.set((await market.alice.register(agent.card)).agent.id, agent);
  }
  return { ...market, replicas, pages: market.client() };
}

describe.each([
  { version: "1.0" },
  { version: "1.0", streaming: true },
  { version: "1.0", transport: "HTTP+JSON" },
  { version: "0.3.0", streaming: true },
])("a conversation with %j", (dialect) => {
  it("stays on its instance while that drains, for another client, and without the registry", async () => {
    const { pages, client, alice, server, replicas } = await setUp({ ...dialect, behave: askingForCity });
    const asked = await pages.ask(REQUEST);
    expect(asked).toMatchObject({ state: "input-required", text: "Which city?" });
    await alice.update(asked.agent.id, { weight: 0 });

    const pieces = [];
    const told = await client().send(JSON.parse(JSON.stringify(asked.handle)), "北京", {
      onText: (text) => pieces.push(text),
    });
    expect(told).toMatchObject({ state: "completed", handle: { taskId: asked.handle.taskId } });
    expect(pieces).toEqual(["Sunny in 北京"]);

    await server.close();
    const later = await client().send(told.handle, "and tomorrow?");
    expect(later.handle.contextId).toBe(asked.handle.contextId);
    expect(later.handle.taskId).not.toBe(asked.handle.taskId);
    expect(replicas.get(asked.agent.id).received).toEqual([REQUEST, "北京", "and tomorrow?"]);
  });

  it("can return before its task ends, which is then got or cancelled", async () => {
    const finishers = [];
    const behave = (_, say) =>
      new Promise((done) => {
        say.task();
        finishers.push(() => done([say.chunk("Rain"), say.status("completed")]));
      });
    const { pages } = await setUp({ ...dialect, behave });
    const [one, other] = [
      await pages.ask(REQUEST, { wait: false }),
      await pages.ask(REQUEST, { wait: false }),
    ];
    expect([one.state, (await pages.get(one.handle)).state]).toEqual(["working", "working"]);
    finishers[0]();
    expect(await pages.get(one.handle, { wait: true })).toMatchObject({ state: "completed", text: "Rain" });
    expect((await pages.cancel(other.handle)).state).toBe("canceled");
    await expect(pages.cancel(one.handle)).rejects.toMatchObject({ code: "agent_refused" });
  });
});

describe("send", () => {
  it("takes text, data and files, for a record or an identity code", async () => {
    const { pages, replicas } = await setUp();
    const [[id, agent]] = replicas;
    const file = { base64: "aGk=", filename: "a.txt", mediaType: "text/plain" };
    await pages.send(await pages.get(id), [
      "Look",
      { data: { a: 1 } },
      file,
      { url: "https://files.test/b" },
    ]);
    expect(agent.messages[0].parts).toMatchObject([
      { content: { value: "Look" } },
      { content: { value: { a: 1 } } },
      { content: { value: new TextEncoder().encode("hi") }, filename: "a.txt" },
      { content: { $case: "url" } },
    ]);
    expect((await pages.send(id, "hi")).agent.id).toBe(id);
    expect((await pages.send(agentCodeOf(id), "hi")).text).toBe("echo: hi");
  });

  it("never moves a conversation to another instance", async () => {
    const { pages, replicas } = await setUp({ behave: askingForCity });
    const { handle } = await pages.ask(REQUEST);
    await replicas.get(handle.agentId).close();
    await expect(pages.send(handle, "北京", { idempotent: true })).rejects.toThrow("does not answer");
    expect([...replicas.values()].flatMap(({ received }) => received)).toEqual([REQUEST]);
  });

  it("says what is wrong with a handle, a message or a task", async () => {
    const { pages } = await setUp();
    const { handle } = await pages.ask(REQUEST);
    await expect(pages.send({ taskId: "1" }, "hi")).rejects.toThrow("no handle of a conversation");
    await expect(pages.send(handle, [])).rejects.toMatchObject({ code: "invalid_input" });
    await expect(pages.get({ ...handle, taskId: undefined })).rejects.toThrow("has no task");
  });

  it("goes on with a plain HTTP skill without the registry", async () => {
    const [{ offer, client }, agent] = [await startMarket(), await startHttpAgent()];
    const { handle } = await client().send(await offer(agent, { capability: { path: "/chat" } }), "one");
    await client({ registry: false }).send(handle, { data: { n: 2 } });
    expect([agent.inputs, agent.requests[1].path]).toEqual([[{ text: "one" }, { n: 2 }], "/chat"]);
  });
});

describe("the tools for an LLM", () => {
  it("find an agent and carry on a conversation, with no address in sight", async () => {
    const { pages } = await setUp({ behave: askingForCity });
    const [find, send] = pages.tools();
    expect(send.parameters).toMatchObject({ type: "object", required: ["to"] });
    const { agents } = await find.execute(JSON.stringify({ need: REQUEST }));
    const asked = await send.execute({
      to: agents[0].id,
      text: REQUEST,
      capability: agents[0].capability,
      data: null,
    });
    const told = await send.execute({ to: asked.conversation, text: "北京" });
    expect(told).toEqual({ state: "completed", text: "Sunny in 北京", conversation: asked.conversation });
    expect(JSON.stringify([agents, asked])).not.toContain("127.0.0.1");
  });

  it("reach nothing but the agents within their filters", async () => {
    const [{ pages, bob }, outsider] = [await setUp(), await startHttpAgent()];
    const { agent } = await bob.register(manifest("worker", { url: outsider.url }));
    const { handle } = await pages.send(agent, "hi");
    const [, send] = pages.tools({ filters: { owner: "alice" } });
    const errors = [];
    for (const to of [outsider.url, agent.id, JSON.stringify(handle), handle]) {
      errors.push((await send.execute({ to, text: "hi" })).error);
    }
    expect(errors).toEqual(["no_match", "no_match", "no_match", "invalid_input"]);
    expect(outsider.inputs).toHaveLength(1);
  });
});
