import { describe, expect, it } from "vitest";
import { startAgent } from "../support/a2a-agents.js";
import { answeringWith, errorOf, startHttpAgent, startMarket } from "../support/callees.js";
import { manifest } from "../support/cards.js";

const objectWith = (properties) => ({ type: "object", required: Object.keys(properties), properties });
const schemas = {
  inputSchema: objectWith({ n: { type: "number" } }),
  outputSchema: objectWith({ twice: { type: "number" } }),
};

async function setUp(answer, spec = {}) {
  const [market, agent] = [await startMarket(), await startHttpAgent(answer)];
  await market.offer(agent, spec);
  return { ...market, agent, pages: market.client() };
}

describe("call over plain HTTP", () => {
  it("returns the output itself, and keeps the registry's token from the agent", async () => {
    const { pages, agent, token } = await setUp(({ n }) => ({ twice: n * 2 }), { capability: schemas });
    expect(await pages.call("work", { n: 21 })).toEqual({ twice: 42 });
    expect(agent.requests).toMatchObject([{ method: "POST", path: "/work" }]);
    expect(JSON.stringify(agent.requests)).not.toContain(token);
  });

  it("takes the call's path before the capability's, under the address", async () => {
    const [{ offer, client }, agent] = [await startMarket(), await startHttpAgent()];
    await offer({ url: `${agent.url}/team/?v=1` }, { capability: { path: "/sum" } });
    await client().call("work");
    await client().call("work", {}, { path: "other?x=2" });
    expect(agent.requests.map(({ path }) => path)).toEqual(["/team/sum?v=1", "/team/other?v=1&x=2"]);
  });

  it("never leaves the address by a path", async () => {
    const [{ offer, client }, agent, other] = [
      await startMarket(),
      await startHttpAgent(),
      await startHttpAgent(),
    ];
    await offer({ url: `${agent.url}/team` });
    for (const path of [other.url, other.url.slice(5), "/../admin", "/%2e%2e/admin", "..\\admin"]) {
      await expect(client().call("work", {}, { path })).rejects.toMatchObject({ code: "unsuitable_agent" });
    }
    expect([agent.requests, other.requests]).toEqual([[], []]);
  });

  it("checks the input before sending", async () => {
    const { pages, agent } = await setUp(undefined, { capability: schemas });
    expect(await errorOf(pages.call("work", { n: "1" }))).toMatchObject({
      code: "invalid_input",
      errors: [{ pointer: "/n", message: "must be number" }],
      mayHaveArrived: false,
    });
    expect(agent.requests).toEqual([]);
  });

  it("checks the output, and keeps it in the error", async () => {
    const { pages } = await setUp(() => ({ twice: "two" }), { capability: schemas });
    expect(await errorOf(pages.call("work", { n: 1 }))).toMatchObject({
      code: "invalid_output",
      errors: [{ pointer: "/twice" }],
      reply: { parts: [{ data: { twice: "two" } }] },
    });
  });

  it.each([
    ["text/plain; charset=utf-8", "你好", "你好"],
    ["application/problem+json", "null", null],
    ["application/json", "", undefined],
    ["image/png", "hi", [{ base64: "aGk=", mediaType: "image/png" }]],
  ])("reads an answer in %s", async (type, body, output) => {
    const { pages } = await setUp((_, response) => void response.setHeader("content-type", type).end(body));
    expect(await pages.call("work")).toEqual(output);
  });

  it("reports a refusal with its status", async () => {
    const { pages } = await setUp(answeringWith(403));
    expect(await errorOf(pages.call("work"))).toMatchObject({ code: "agent_refused", httpStatus: 403 });
  });
});

describe("whom a call goes to", () => {
  it("is for the caller to say where several owners offer it", async () => {
    const { pages, bob, agent } = await setUp();
    const stranger = await startHttpAgent(() => "bob's");
    await bob.register(manifest("other", { url: stranger.url }));
    await expect(pages.call("work")).rejects.toMatchObject({
      code: "several_owners",
      message: expect.stringContaining("alice, bob"),
    });
    expect(await pages.call("work", {}, { owner: "bob" })).toBe("bob's");
    expect([agent.inputs, stranger.inputs]).toEqual([[], [{}]]);
  });

  it("is nobody for an unknown name, a prefix or a version that is not there", async () => {
    const { pages } = await setUp();
    for (const [name, options] of [["play"], ["wo*"], ["work", { version: "^2" }]]) {
      await expect(pages.call(name, {}, options)).rejects.toMatchObject({ code: "no_match" });
    }
  });

  it("is not an agent of another protocol", async () => {
    const { offer, client } = await startMarket();
    await offer({}, { endpoints: [{ protocol: "grpc", url: "worker.test:50051" }] });
    await expect(client().call("work")).rejects.toThrow(
      '"worker" speaks grpc. This client speaks plain HTTP',
    );
  });
});

describe("ask over plain HTTP", () => {
  it.each([
    [objectWith({ question: { type: "string" } }), { question: "worker" }],
    [{ type: "string" }, "worker"],
    [undefined, { text: "worker" }],
  ])("puts the text where %j takes it", async (inputSchema, input) => {
    const { pages } = await setUp(undefined, { capability: { inputSchema } });
    const reply = await pages.ask("worker", { minConfidence: 0 });
    expect(reply).toMatchObject({ state: "completed", parts: [{ data: { echo: input } }] });
  });

  it("says what input a skill needs in place of text", async () => {
    const inputSchema = objectWith({ csv_url: { type: "string", format: "uri" } });
    const { pages } = await setUp(undefined, { capability: { inputSchema } });
    await expect(pages.ask("worker", { minConfidence: 0 })).rejects.toThrow(
      'needs { csv_url: uri } for "work"',
    );
  });
});

describe("call over A2A", () => {
  async function a2a(behave) {
    const [{ offer, client }, agent] = [await startMarket(), await startAgent({ behave })];
    await offer({}, { endpoints: [{ protocol: "a2a", url: agent.url }], capability: schemas });
    return { agent, pages: client() };
  }

  it("sends a data part, and reads the live card once", async () => {
    const { agent, pages } = await a2a((_, say) => say.message("Here:", { data: { twice: 2 } }));
    for (const _ of [1, 2]) expect(await pages.call("work", { n: 1 })).toEqual({ twice: 2 });
    await expect(pages.call("work", {})).rejects.toMatchObject({ code: "invalid_input" });
    const message = {
      parts: [{ content: { $case: "data", value: { n: 1 } } }],
      metadata: { skillId: "work" },
    };
    expect(agent.messages).toMatchObject([message, message]);
    expect(agent.requests.filter(({ path }) => path === "/.well-known/agent-card.json")).toHaveLength(1);
  });

  it("reads JSON text where the schema promises data", async () => {
    const { pages } = await a2a((_, say) => say.message('{"twice":2}'));
    expect(await pages.call("work", { n: 1 })).toEqual({ twice: 2 });
  });

  it("fails with the reply if the agent asks back", async () => {
    const { pages } = await a2a((_, say) => [say.task(), say.status("input-required", "Sure?")]);
    expect(await errorOf(pages.call("work", { n: 1 }))).toMatchObject({
      code: "agent_refused",
      reply: { state: "input-required", text: "Sure?" },
    });
  });
});

it("takes preferred labels as text too", async () => {
  const { client, offer } = await startMarket();
  for (const zone of "abc") await offer(await startHttpAgent(() => zone), { labels: { zone } });
  const pages = client();
  const calls = Array.from({ length: 12 }, () => pages.call("work", {}, { prefer: "zone=b" }));
  expect(await Promise.all(calls)).toEqual(Array(12).fill("b"));
});
