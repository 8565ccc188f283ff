import { describe, expect, it, vi } from "vitest";
import { Huangye } from "../../src/index.js";
import { cardFor, startAgent } from "../support/a2a-agents.js";
import { deadUrl, startHttp } from "../support/http-server.js";
import { startRegistry } from "../support/registry.js";

const REQUEST = "weather forecast";

/** Fits the request, but less well than the default card does. */
const runnerUp = {
  name: "Almanac",
  description: "Knows holidays, tides, moon phases and the weather forecast",
  skills: [
    { id: "day", name: "About a day", description: "Also has a weather forecast", tags: ["calendar"] },
  ],
};

async function setUp(options = {}) {
  const { url, tokenFor } = await startRegistry();
  const as = async (owner, role) => {
    const token = await tokenFor(owner, role);
    return Object.assign(new Huangye({ url, token, ...options }), { token });
  };
  return {
    alice: await as("alice", "publisher"),
    bob: await as("bob", "publisher"),
    pages: await as("me", "reader"),
  };
}

describe("choosing an agent", () => {
  it("says so if nobody fits", async () => {
    const { alice, pages } = await setUp();
    await alice.register((await startAgent()).card);
    await expect(pages.ask("帮我订一张机票")).rejects.toMatchObject({ code: "no_match" });
  });

  it("names each agent that fits but does not suit, and why", async () => {
    const { alice, pages } = await setUp();
    const { url, requests } = await startAgent();
    const plain = {
      version: "1.0.0",
      description: "Gives the weather forecast",
      skills: [],
      accessMethod: "JSONRPC",
    };
    for (const document of [
      cardFor(url, { name: "Pictures", defaultInputModes: ["image/png"] }),
      cardFor(url, { name: "Binary", transport: "GRPC" }),
      { ...plain, name: "Locked", accessAddress: url, authentication: { scheme: "bearer" } },
      { ...plain, name: "Closed", accessAddress: url, available: false },
      { ...plain, name: "Nowhere" },
    ]) {
      await alice.register(document);
    }
    const error = await pages.ask(REQUEST, { minConfidence: 0 }).catch((e) => e);
    expect(error.code).toBe("unsuitable_agent");
    for (const reason of [
      '"Pictures" takes image/png, not text',
      '"Binary" speaks a2a over GRPC',
      '"Locked" needs bearer credentials',
      '"Closed" says that it is not available',
      '"Nowhere" has no address',
    ]) {
      expect(error.message).toContain(reason);
    }
    expect(requests).toEqual([]);
  });

  it("passes over a better fit that does not suit", async () => {
    const { alice, bob, pages } = await setUp();
    await alice.register(cardFor(await deadUrl(), { defaultInputModes: ["image/png"] }));
    await bob.register((await startAgent(runnerUp)).card);
    expect((await pages.ask(REQUEST, { minConfidence: 0 })).agent.owner).toBe("bob");
  });

  it("keeps the registry's token from the agent", async () => {
    const { alice, pages } = await setUp();
    const agent = await startAgent();
    await alice.register(agent.card);
    const reply = await pages.ask(REQUEST);
    expect(reply.state).toBe("completed");
    expect(JSON.stringify([agent.requests, reply])).not.toContain(pages.token);
  });
});

describe("an agent that cannot be reached", () => {
  it("is named with its address", async () => {
    const { alice, pages } = await setUp();
    const dead = await deadUrl();
    await alice.register(cardFor(dead));
    await expect(pages.ask(REQUEST)).rejects.toMatchObject({
      code: "agent_unreachable",
      message: expect.stringContaining(`"Weather" at ${dead} does not answer (connect ECONNREFUSED`),
    });
  });

  it("gives way to its other instance", async () => {
    const { alice, pages } = await setUp();
    const replicas = new Map();
    for (const agent of [await startAgent(), await startAgent()]) {
      replicas.set((await alice.register(agent.card)).agent.id, agent);
    }
    const first = await pages.ask(REQUEST);
    await replicas.get(first.agent.id).close();
    const { agent } = await pages.ask(REQUEST);
    expect(agent.id).not.toBe(first.agent.id);
    expect(agent.description.accessAddress).toBe(replicas.get(agent.id).url);
  });

  it("gives way to its owner's next agent", async () => {
    const { alice, pages } = await setUp();
    await alice.register(cardFor(await deadUrl()));
    await alice.register((await startAgent(runnerUp)).card);
    expect((await pages.ask(REQUEST, { minConfidence: 0 })).agent.description.name).toBe("Almanac");
  });

  it("never gives way to a stranger, who is named and can be chosen", async () => {
    const { alice, bob, pages } = await setUp();
    const stranger = await startAgent(runnerUp);
    await alice.register(cardFor(await deadUrl()));
    const { id } = (await bob.register(stranger.card)).agent;
    await expect(pages.ask(REQUEST, { minConfidence: 0 })).rejects.toThrow(`${id}  "Almanac" of bob`);
    expect(stranger.requests).toEqual([]);
    expect((await pages.ask(REQUEST, { id, minConfidence: 0 })).agent.id).toBe(id);
  });

  it("does not give way to a stranger for want of a secret", async () => {
    const { alice, bob, pages } = await setUp();
    const stranger = await startAgent(runnerUp);
    const locked = { securitySchemes: { key: { type: "http", scheme: "bearer" } }, security: [{ key: [] }] };
    await alice.register(cardFor(await deadUrl(), { version: "0.3.0", ...locked }));
    await bob.register(stranger.card);
    await expect(pages.ask(REQUEST, { minConfidence: 0 })).rejects.toMatchObject({ code: "missing_secret" });
    expect(stranger.requests).toEqual([]);
  });

  it("gives way to nobody once the request may have arrived", async () => {
    const { alice, pages } = await setUp();
    const intercept = (request, _, next) => (request.method === "POST" ? request.socket.destroy() : next());
    const [crashing, spare] = [await startAgent({ intercept }), await startAgent(runnerUp)];
    await alice.register(crashing.card);
    await alice.register(spare.card);
    await expect(pages.ask(REQUEST, { minConfidence: 0 })).rejects.toMatchObject({ code: "agent_failed" });
    expect(crashing.requests.filter(({ method }) => method === "POST")).toHaveLength(1);
    expect(spare.requests).toEqual([]);
  });

  it("is not followed to an origin that its record does not list", async () => {
    const { alice, pages } = await setUp();
    const elsewhere = await startAgent();
    const { url } = await startHttp(({ url }, response) =>
      response.writeHead(307, { location: elsewhere.origin + url }).end(),
    );
    await alice.register(cardFor(`${url}/a2a`));
    await expect(pages.ask(REQUEST)).rejects.toThrow("redirects to another origin");
    expect(elsewhere.requests).toEqual([]);
  });

  it("is refused if its name resolves to a metadata address", async () => {
    const connect = vi.fn(() => Promise.reject(new Error("no sockets in this test")));
    const { alice, pages } = await setUp({ network: { resolve: async () => ["169.254.169.254"], connect } });
    await alice.register(cardFor("http://agent.test/a2a"));
    await expect(pages.ask(REQUEST)).rejects.toMatchObject({ code: "address_refused" });
    expect(connect).not.toHaveBeenCalled();
  });
});
