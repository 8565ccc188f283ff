import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { card, manifest, mcpServer } from "../support/cards.js";
import { describeWith, shared, sharedPath } from "../support/needs.js";
import { startRegistry } from "../support/registry.js";

async function openDoor() {
  const registry = await startRegistry({ open: true });
  const send = async (method, path, body?, token = "") => {
    const reply = await registry.http(path, { method, token, body: body && JSON.stringify(body) });
    return [reply.status, await reply.json()];
  };
  const list = async (query = "") => (await send("GET", `/agents${query}`))[1].agents;
  return { ...registry, send, list };
}

describeWith(shared, "the article's manifests", () => {
  it.each(["data-summarizer", "data-summarizer-full", "task-fetcher"])(
    "%s comes back as it was posted",
    async (file) => {
      const { send, list } = await openDoor();
      const posted = parse(readFileSync(sharedPath(`samples/manifest/${file}.yaml`), "utf8"));
      await send("POST", "/agents", posted);
      expect(await list(`?capability=${posted.spec.capabilities[0].name}`)).toEqual([posted]);
    },
  );
});

describe("the article's door", () => {
  it("always answers 201, and takes a lease of three heartbeat intervals", async () => {
    const { send, admin } = await openDoor();
    const document = manifest("worker", { id: "团队/w 1", discovery: { heartbeatInterval: 20 } });
    const created = [201, { status: "ok", id: "团队/w 1" }];
    expect([await send("POST", "/agents", document), await send("POST", "/agents", document)]).toEqual([
      created,
      created,
    ]);
    expect(await admin.list()).toMatchObject([{ ttl: 60, owner: "anonymous" }]);
    expect(await send("PUT", "/agents/团队/w 1/heartbeat")).toEqual([200, { status: "ok" }]);
    expect(await send("PUT", "/agents/other/heartbeat")).toEqual([404, { error: expect.any(String) }]);
  });

  it.each([[manifest("nameless", { id: "" })], [{ nothing: true }]])(
    "answers 400 to %j",
    async (document) => {
      expect(await (await openDoor()).send("POST", "/agents", document)).toEqual([
        400,
        { error: expect.any(String) },
      ]);
    },
  );

  it("renews the caller's latest instance with that id, and nobody else's", async () => {
    const { send, admin, tokenFor } = await openDoor();
    const at = (port) => manifest("worker", { id: "w1", url: `http://127.0.0.1:${port}` });
    const alice = await tokenFor("alice", "publisher");
    for (const port of [1, 2, 1]) await send("POST", "/agents", at(port));
    await send("POST", "/agents", at(3), alice);
    await send("PUT", "/agents/w1/heartbeat", { load: 0.5 });
    await send("PUT", "/agents/w1/heartbeat", { load: 0.9 }, alice);
    const agents = await admin.list();
    expect(agents.map(({ load }) => load)).toEqual([0.5, undefined, 0.9]);

    await admin.deregister(agents[0].id);
    expect((await send("PUT", "/agents/w1/heartbeat"))[0]).toBe(404);
  });

  it("gives manifests for agents of any format, by capability, prefix and selector", async () => {
    const { admin, list } = await openDoor();
    await admin.register(
      manifest("csv", {
        labels: { env: "production", team: "analytics" },
        capability: { name: "summarize-csv" },
      }),
    );
    await admin.register(card("pdf", { skill: { skillId: "summarize-pdf" } }), { labels: "env=test" });
    await admin.register(mcpServer("com.example/local", { remotes: [] }));
    const names = async (query) => (await list(query)).map(({ metadata }) => metadata.name);

    expect(await names("?capability=&labels=")).toEqual(["csv", "pdf", "com.example/local"]);
    expect(await list("?capability=summarize-pdf")).toMatchObject([
      { kind: "Agent", spec: { endpoints: [{ url: "http://127.0.0.1:9/" }] } },
    ]);
    expect(await names("?capability=summarize-*")).toEqual(["csv", "pdf"]);
    expect(await names("?labels=env=production,team=analytics")).toEqual(["csv"]);
    expect(await names("?labels=env,env!=production")).toEqual(["pdf"]);
    expect(await names("?labels=env in (test,staging)")).toEqual(["pdf"]);
  });
});
