import { describe, expect, it } from "vitest";
import { card, codeOf, namesOf } from "../support/cards.js";
import { startRegistry } from "../support/registry.js";

const twin = (name, fields = {}) =>
  card(`${name} ledger`, {
    agentId: codeOf(name),
    description: "Reconciles quarterly ledgers",
    skill: { skillId: "reconcile", tags: ["账目"] },
    ...fields,
  });

const search = (body) => ["/v1/search", { method: "POST", body: JSON.stringify(body) }];

/** Every way to learn of agents without knowing an id. */
const listings = [
  ["/v1/agents"],
  ["/v1/agents?include=all"],
  ["/v1/agents?limit=1"],
  ["/v1/agents?capability=reconcile"],
  ["/v1/agents?tag=账目"],
  ["/v1/agents?name=ledger"],
  ["/v1/agents?owner=alice"],
  search({ text: "reconcile the quarterly ledgers", explain: true }),
  search({ text: "ledger", minConfidence: 0, include: "all" }),
  ["/v1/teams", { method: "POST", body: JSON.stringify({ text: "reconcile the ledgers" }) }],
  ["/discover/list"],
  ["/discover/search"],
  ["/discover/search?name=ledger"],
  ["/discover/search?tag=账目"],
  ["/discover/search?keyword=quarterly ledgers"],
  ["/agents"],
  ["/agents?capability=reconcile&include=all"],
  ["/.well-known/agents"],
  ["/.well-known/agents?skill=账目"],
];

const readsById = [
  (id) => `/v1/agents/${id}`,
  (id) => `/v1/agents/${id}?format=original`,
  (id) => `/v1/agents/${id}?format=a2a`,
  (id) => `/v1/agents/${id}/versions`,
  (id) => `/discover/${id}`,
];

async function registerHidden(alice) {
  await alice.register(twin("hidden", { discoverable: false }));
  await alice.register(twin("hr"), { groups: "hr" });
  await alice.register(twin("visible", { agentId: codeOf("visible", 2), discoverable: false }));
  return [codeOf("hidden"), codeOf("hr"), codeOf("visible", 2)];
}

describe.each(["nobody", "reader", "publisher", "reviewer"])(
  "to %s, hidden and restricted agents",
  (role) => {
    async function setUp() {
      const registry = await startRegistry({ open: true });
      const alice = await registry.clientFor("alice", "publisher");
      await alice.register(twin("visible"));
      const token = role === "nobody" ? "" : await registry.tokenFor("bob", role, { groups: ["sales"] });
      const answer = async (path, init = {}) => {
        const reply = await registry.http(path, { ...init, token });
        // The registry's revision counts every write, whoever may see it.
        return `${reply.status} ${(await reply.text()).replace(/"revision":\d+}$/, "")}`;
      };
      return { alice, answer };
    }

    it("change no list, search, score or count", async () => {
      const { alice, answer } = await setUp();
      const answers = () => Promise.all(listings.map(([path, init]) => answer(path, init)));
      const before = await answers();
      await registerHidden(alice);
      expect(await answers()).toEqual(before);
      for (const text of before) expect(text).toContain(codeOf("visible"));
    });

    it("look like agents that do not exist", async () => {
      const { alice, answer } = await setUp();
      const ids = await registerHidden(alice);
      const writes = [{ method: "DELETE" }, { method: "PATCH", body: "{}" }];
      const answersFor = (id) =>
        Promise.all([
          ...readsById.map((path) => answer(path(id))),
          ...writes.map((init) => answer(`/v1/agents/${id}`, init)),
          answer(`/v1/agents?id=${id}`),
          answer(`/v1/agents/${id}/heartbeat`, { method: "PUT" }),
          answer(`/agents/${id}/heartbeat`, { method: "PUT" }),
        ]);
      for (const id of ids) {
        expect(await answersFor(id)).toEqual(await answersFor(codeOf("unknown")));
        expect(await answer(...search({ text: id, minConfidence: 0 }))).not.toContain(id);
      }
      for (const path of readsById)
        expect(await answer(path(codeOf("visible")))).toMatch(/^200 .*visible ledger/);
    });
  },
);

it("a version that was hidden stays so under a later one", async () => {
  const { clientFor, anonymous } = await startRegistry({ public: true });
  const alice = await clientFor("alice", "publisher");
  await alice.register(twin("draft", { version: "0.9.0", discoverable: false }));
  await alice.register(twin("draft"));
  const versionsFor = async (client) =>
    (await client.request("listVersions", { id: codeOf("draft") })).versions.map(({ version }) => version);
  expect([await versionsFor(anonymous), await versionsFor(alice)]).toEqual([["1.0.0"], ["1.0.0", "0.9.0"]]);
});

describe("who sees more", () => {
  it("a member of the group", async () => {
    const { clientFor } = await startRegistry();
    await registerHidden(await clientFor("alice", "publisher"));
    const member = await clientFor("bob", "reader", { groups: ["sales", "hr"] });
    expect(namesOf(await member.list({ include: "all" }))).toEqual(["hr ledger"]);
    expect(namesOf(await member.search("quarterly ledgers"))).toEqual(["hr ledger"]);
  });

  it("owners and administrators, but only by id or with include=all", async () => {
    const { clientFor, admin } = await startRegistry();
    const alice = await clientFor("alice", "publisher");
    const ids = await registerHidden(alice);
    for (const client of [alice, admin]) {
      expect(await client.list()).toEqual([]);
      expect(await client.search("quarterly ledgers", { minConfidence: 0 })).toEqual([]);
      expect((await client.list({ include: "all" })).map(({ id }) => id)).toEqual(ids);
      expect(await client.search("quarterly ledgers", { include: "all" })).toHaveLength(3);
      expect((await client.get(ids[0])).id).toBe(ids[0]);
    }
  });

  it("never the anonymous owner, who may still remove its own", async () => {
    const { anonymous, admin } = await startRegistry({ open: true });
    const { agent } = await anonymous.register(twin("hidden", { discoverable: false }));
    expect(await anonymous.list({ include: "all" })).toEqual([]);
    await expect(anonymous.get(agent.id)).rejects.toMatchObject({ code: "not_found" });
    await expect(anonymous.update(agent.id, {})).rejects.toMatchObject({ code: "not_found" });
    await anonymous.deregister(agent.id);
    expect(await admin.list({ include: "all" })).toEqual([]);
  });
});

describe("a token's labels", () => {
  it("are stamped on what it registers and fence what it reads and changes", async () => {
    const { clientFor } = await startRegistry();
    const production = await clientFor("team", "publisher", { labels: { env: "production" } });
    const development = await clientFor("team", "publisher", { labels: { env: "development" } });
    const { agent } = await development.register(twin("draft"));
    expect(agent.labels).toEqual({ env: "development" });

    expect(await production.list({ include: "all" })).toEqual([]);
    expect(await production.search("quarterly ledgers")).toEqual([]);
    await expect(production.get(agent.id)).rejects.toMatchObject({ code: "not_found" });
    await expect(production.deregister(agent.id)).rejects.toMatchObject({ code: "not_found" });
    await expect(production.register(twin("draft"))).rejects.toMatchObject({ code: "conflict" });

    const escapes = [
      development.update(agent.id, { labels: { env: "production" } }),
      development.update(agent.id, { labels: { env: null } }),
      development.register(twin("other"), { labels: "env=production" }),
    ];
    for (const { reason } of await Promise.allSettled(escapes))
      expect(reason).toMatchObject({ code: "forbidden" });
  });

  it("pass to the tokens that it makes", async () => {
    const { clientFor, tokenFor } = await startRegistry();
    await tokenFor("outside", "reader");
    const scoped = await clientFor("ops", "admin", { labels: { env: "test" } });
    expect((await scoped.request("createToken", { name: "made", role: "admin" })).labels).toEqual({
      env: "test",
    });
    expect((await scoped.request("listTokens", {})).tokens.map(({ name }) => name)).toEqual(["ops", "made"]);
  });
});
