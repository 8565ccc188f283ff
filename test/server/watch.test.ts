import { once } from "node:events";
import { get } from "node:http";
import { text } from "node:stream/consumers";
import { describe, expect, it, onTestFinished } from "vitest";
import { RegistryClient } from "../../src/client/registry-client.js";
import { card, codeOf } from "../support/cards.js";
import { scratchFolder } from "../support/files.js";
import { startRegistry } from "../support/registry.js";
import { soon } from "../support/soon.js";
import { startWatch } from "../support/watching.js";

const coded = (name, fields = {}) => card(name, { agentId: codeOf(name), ...fields });

/** The frames of a raw stream, up to its first keep-alive, which follows the catching up. */
async function framesOf(reply) {
  let received = "";
  for await (const chunk of reply.body.pipeThrough(new TextDecoderStream())) {
    received += chunk;
    if (/^:$/m.test(received)) break;
  }
  return [...received.matchAll(/event: (\w+)\nid: (\S+)\ndata: (.*)/g)].map(([, type, cursor, data]) => ({
    type,
    cursor,
    ...JSON.parse(data),
  }));
}

describe("a watch", () => {
  it("gives a remove for what stops matching or is hidden, and nothing of what it never saw", async () => {
    const { admin, clientFor } = await startRegistry();
    const { lines } = await startWatch(await clientFor("bob", "reader"), { labels: "env=prod" });
    const labels = { env: "prod" };
    await admin.register(coded("other"));
    await admin.register(coded("hidden", { discoverable: false }), { labels });
    await admin.register(coded("hr"), { labels, groups: "hr" });
    for (const name of ["other", "hidden", "hr"]) await admin.deregister(codeOf(name));

    const { agent } = await admin.register(card("报销审批助手"), { labels });
    await admin.update(agent.id, { labels: { env: "dev" } });
    await admin.update(agent.id, { labels });
    await admin.update(agent.id, { groups: ["hr"] });
    await admin.update(agent.id, { groups: [] });
    await admin.deregister(agent.id);
    await soon(lines).toEqual(Array(3).fill(["put 报销审批助手", "remove 报销审批助手"]).flat());
  });

  it("gets one remove when a lease lapses, after which a heartbeat gets 404", async () => {
    const { admin } = await startRegistry();
    const { lines } = await startWatch(admin);
    const { agent } = await admin.register(card("silent"), { ttl: 1 });
    await soon(lines).toEqual(["put silent", "remove silent"]);
    expect([await admin.list(), await admin.search("silent")]).toEqual([[], []]);
    await expect(admin.heartbeat(agent.id)).rejects.toMatchObject({ status: 404 });
  });

  it("resumes from any revision with every later change, or says to list again, also after a restart", async () => {
    const data = scratchFolder();
    const first = await startRegistry({ data, history: 4 });
    const { events } = await startWatch(first.admin);
    for (const name of ["a", "b", "c"]) {
      await first.admin.register(coded(name));
      await first.admin.register(coded(name, { version: "2.0.0" }));
      await first.admin.deregister(codeOf(name));
    }
    await soon(() => events.length).toBe(9);

    async function outcomes({ http }) {
      const found = [];
      for (let since = 0; since <= events.at(-1).revision; since++) {
        const reply = await http(`/v1/watch?since=${since}`);
        if (reply.ok)
          expect(await framesOf(reply)).toEqual(events.filter(({ revision }) => revision > since));
        found.push(reply.status);
      }
      return found.join(" ");
    }
    const before = await outcomes(first);
    expect(before).toMatch(/^(410 )+(200 ){4,}200$/);
    await first.server.close();
    expect(await outcomes(await startRegistry({ data, history: 4 }))).toBe(before);
  });

  it("takes Last-Event-ID over since, and refuses a place that this registry never had", async () => {
    const { admin, http } = await startRegistry();
    for (const name of ["a", "b"]) await admin.register(coded(name));
    const [a, b] = await framesOf(await http("/v1/watch?since=0"));
    expect(
      await framesOf(await http("/v1/watch?since=0", { headers: { "last-event-id": a.cursor } })),
    ).toEqual([b]);
    expect((await http(`/v1/watch?since=${b.revision + 1}`)).status).toBe(410);
    expect((await http("/v1/watch?since=0a0a.1")).status).toBe(410);
  });

  it("sends load only if asked, unnumbered, coalesced, and only of what it may see", async () => {
    const { admin } = await startRegistry();
    await admin.register(coded("busy"));
    await admin.register(coded("hidden", { discoverable: false }));
    const [plain, withLoad] = [await startWatch(admin), await startWatch(admin, { load: true })];
    await admin.heartbeat(codeOf("hidden"), 1);
    for (let load = 1; load <= 50; load++) await admin.heartbeat(codeOf("busy"), load);
    await soon(() => withLoad.events.at(-1)).toEqual({ type: "load", id: codeOf("busy"), load: 50 });
    expect(withLoad.events.length).toBeLessThan(25);
    expect(withLoad.events.filter(({ id }) => id !== codeOf("busy"))).toEqual([]);
    expect(plain.events).toEqual([]);
  });

  it("resumes with the loads as they are now, of only what it may see", async () => {
    const { admin } = await startRegistry();
    await admin.register(coded("hidden", { discoverable: false }));
    const { agent } = await admin.register(coded("busy"));
    await admin.heartbeat(codeOf("hidden"), 1);
    await admin.heartbeat(agent.id, 0);
    const { events } = await startWatch(admin, { load: true, since: String(agent.revision) });
    expect(events).toEqual([{ type: "load", id: agent.id, load: 0 }]);
  });

  it("ends when its token is revoked", async () => {
    const { admin, url } = await startRegistry();
    const { id, token } = await admin.request("createToken", { name: "bob", role: "reader" });
    const { events, ended } = await startWatch(new RegistryClient({ url, token }));
    await admin.request("revokeToken", { id });
    await admin.register(card("later"));
    expect(await ended).toMatchObject({ code: "unauthenticated" });
    expect(events).toEqual([]);
  });

  it("counts against its caller's limit only while it is open", async () => {
    const { http, tokenFor } = await startRegistry({ limits: { watches: 1 } });
    const token = await tokenFor("bob", "reader");
    const open = await http("/v1/watch", { token });
    expect((await (await http("/v1/watch", { token })).json()).detail).toContain("1 open watches");
    await open.body.cancel();
    await soon(async () => (await http("/v1/watch", { token })).status).toBe(200);
  });

  it("that does not read is dropped, while one that reads gets everything", async () => {
    const { admin, url } = await startRegistry({ public: true, history: 20 });
    const [slow] = await once(get(`${url}/v1/watch`), "response");
    onTestFinished(() => slow.destroy());
    const { events } = await startWatch(admin);
    const metadata = { filler: "x".repeat(200_000) };
    for (let version = 1; version <= 200; version++) {
      await admin.register(coded("large", { version: `${version}.0.0`, metadata }));
      await soon(() => events.length).toBe(version);
    }
    await expect(text(slow)).rejects.toThrow("aborted");
  });
});

describe("the client's watch", () => {
  it("goes on across a restart, and starts again from a snapshot on another history", async () => {
    const data = scratchFolder();
    const first = await startRegistry({ data, adminToken: "same" });
    const again = { port: Number(new URL(first.url).port), adminToken: "same" };
    await first.admin.register(coded("before"));
    const [mirror, plain] = [
      await startWatch(first.admin, { snapshot: true }),
      await startWatch(first.admin),
    ];
    await first.server.close();

    const second = await startRegistry({ ...again, data });
    await second.server.call("registerAgent", { document: coded("after") });
    await soon(mirror.lines).toEqual(["reset", "put before", "put after"]);
    await soon(plain.lines).toEqual(["put after"]);
    await second.server.close();

    await (await startRegistry(again)).server.call("registerAgent", { document: coded("elsewhere") });
    await soon(() => mirror.lines().slice(3)).toEqual(["reset", "put elsewhere"]);
    expect(await plain.ended).toMatchObject({ code: "list_again" });
  });
});
