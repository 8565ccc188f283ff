import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { instancesOf } from "../../src/client/instances.js";
import { card, codeOf, manifest, mcpServer, namesOf } from "../support/cards.js";
import { startRegistry } from "../support/registry.js";

const post = (body) => ({ method: "POST", body: typeof body === "string" ? body : JSON.stringify(body) });

describe("registering", () => {
  it("answers 201, then 200 with the same id, and logs nothing for a repeat", async () => {
    const { http, admin } = await startRegistry();
    const first = await http("/v1/agents", post(card("报销审批助手")));
    const { revision } = await admin.request("getStatus", {});
    const second = await http("/v1/agents", post(card("报销审批助手")));
    expect([first.status, second.status]).toEqual([201, 200]);
    expect((await second.json()).agent).toEqual((await first.json()).agent);
    expect(await admin.request("getStatus", {})).toMatchObject({ revision });
    expect(namesOf(await admin.search("报销审批"))).toEqual(["报销审批助手"]);
  });

  it("changes nothing in a dry run", async () => {
    const { admin } = await startRegistry();
    expect(await admin.register(card("Maybe"), { dryRun: true })).toMatchObject({ created: true });
    expect(await admin.request("listAgents", {})).toEqual({ agents: [], revision: 0 });
  });

  it("makes one record of ten posts at once", async () => {
    const { http, admin } = await startRegistry();
    const replies = await Promise.all(
      Array.from({ length: 10 }, () => http("/v1/agents", post(card("Twin")))),
    );
    expect(replies.map(({ status }) => status).sort()).toEqual([...Array(9).fill(200), 201]);
    expect(await admin.list()).toHaveLength(1);
  });

  it("keeps a document's code, in upper case, and finds it in either case", async () => {
    const { admin } = await startRegistry();
    const { agent } = await admin.register(card("Coded", { agentId: codeOf("a1").toLowerCase() }));
    expect(agent.id).toBe(codeOf("A1"));
    expect(await admin.get(agent.id.toLowerCase())).toEqual(agent);
  });

  it("tells instances apart by address, own id or instance name, and shows their agent once", async () => {
    const { admin } = await startRegistry();
    const register = async (document, options?) => (await admin.register(document, options)).agent.id;
    const ids = [
      await register(manifest("summarizer")),
      await register(manifest("summarizer"), { address: "http://127.0.0.1:10" }),
      await register(manifest("summarizer", { id: "other" })),
      await register(manifest("summarizer"), { instance: "blue" }),
    ];
    expect(new Set(ids).size).toBe(4);
    expect(new Set(ids.map((id) => id.replace(/\.\w+$/, ""))).size).toBe(1);
    expect(await register(manifest("summarizer"), { instance: "blue", address: "http://127.0.0.1:11" })).toBe(
      ids[3],
    );

    const results = await admin.search("summarizer");
    expect(results).toHaveLength(1);
    expect(results[0].instances.map(({ id }) => id).sort()).toEqual(ids.toSorted());
  });

  it("shows an instance's own description where it is no mere replica", async () => {
    const { admin } = await startRegistry();
    for (const [serial, available] of [true, true, false].entries()) {
      await admin.register(
        card("Rooms", { agentId: codeOf("rooms", serial), version: `${serial}.0.0`, available }),
      );
    }
    const [result] = await admin.search("Rooms");
    expect(result.instances.filter(({ description }) => description)).toHaveLength(1);
    const described = ({ id, description }) => [id, description];
    expect(instancesOf(result).map(described).sort()).toEqual((await admin.list()).map(described));
  });

  it("gives an instance that comes back its old id", async () => {
    const { admin } = await startRegistry();
    const { agent } = await admin.register(manifest("returning"));
    await admin.deregister(agent.id);
    await expect(admin.get(agent.id)).rejects.toMatchObject({ code: "not_found" });
    expect(await admin.register(manifest("returning"))).toMatchObject({
      created: true,
      agent: { id: agent.id },
    });
  });

  it("keeps an MCP name in one record, with its versions as history", async () => {
    const { admin } = await startRegistry();
    const { agent } = await admin.register(mcpServer("com.example/find"));
    const remotes = [{ type: "sse", url: "http://127.0.0.1:10/sse" }];
    await admin.register(mcpServer("com.example/find", { version: "2.0.0", remotes }));
    expect(await admin.list()).toMatchObject([{ id: agent.id, description: { version: "2.0.0" } }]);
    const { versions } = await admin.request("listVersions", { id: agent.id });
    expect(versions.map(({ version }) => version)).toEqual(["2.0.0", "1.0.0"]);
    expect(JSON.parse(versions[1].document)).toEqual(mcpServer("com.example/find"));
  });

  it("reads the original back byte for byte", async () => {
    const { admin, http } = await startRegistry();
    const text = `\uFEFF# 注释\r\n${stringify(manifest("yaml"))}`;
    const { agent } = await admin.register(text);
    const reply = await http(`/v1/agents/${agent.id}?format=original`);
    expect(reply.headers.get("content-type")).toContain("yaml");
    expect(Buffer.from(await reply.arrayBuffer())).toEqual(Buffer.from(text));
    expect((await admin.document(agent.id, "original")).text).toBe(text);
  });

  it("converts on reading, and says what that lost or lacks", async () => {
    const { admin } = await startRegistry();
    const { agent } = await admin.register(card("Rooms", { servingArea: "校园内网" }));
    expect(JSON.parse((await admin.document(agent.id, "a2a")).text).supportedInterfaces[0].url).toBe(
      "http://127.0.0.1:9/",
    );
    expect((await admin.document(agent.id, "a2a")).warnings).toContainEqual(
      expect.objectContaining({ pointer: "/defaultInputTypes" }),
    );
    const packaged = await admin.register(mcpServer("com.example/local", { remotes: [] }));
    await expect(admin.document(packaged.agent.id, "a2a")).rejects.toMatchObject({ code: "not_convertible" });
  });

  it("answers a batch in order, whatever is wrong with some", async () => {
    const { admin } = await startRegistry();
    const documents = [card("One"), { nothing: true }, stringify(manifest("two")), null, card("One")];
    const { results } = await admin.request("registerAgents", { documents });
    expect(results.map((result) => result.error?.code ?? result.created)).toEqual([
      true,
      "invalid_document",
      true,
      "invalid_document",
      false,
    ]);
    expect(namesOf(await admin.list())).toEqual(["One", "two"]);
  });
});

describe("settings", () => {
  it("survive registering again", async () => {
    const { admin } = await startRegistry();
    const document = manifest("tuned", { labels: { env: "dev", team: "a" } });
    const { agent } = await admin.register(document, { labels: { zone: "north" } });
    expect(agent.labels).toEqual({ env: "dev", team: "a", zone: "north" });
    await admin.update(agent.id, { weight: 5, labels: { env: "prod", team: null }, groups: ["hr"] });

    const again = await admin.register(document, { groups: "everyone" });
    expect(again.agent).toMatchObject({ weight: 5, groups: ["hr"] });
    expect(again.agent.labels).toEqual({ env: "prod" });
    expect(again.warnings).toContainEqual(expect.objectContaining({ pointer: "/groups" }));
  });

  it("restrict an agent's new instances too, until an update lifts that", async () => {
    const { admin } = await startRegistry();
    const at = (port, options?) =>
      admin.register(card("Payroll"), { address: `http://127.0.0.1:${port}`, ...options });
    await at(1, { groups: "hr" });
    const moved = await at(2);
    expect(moved.agent.groups).toEqual(["hr"]);
    expect(moved.warnings).toContainEqual(expect.objectContaining({ pointer: "/groups" }));
    await admin.update(moved.agent.id, { groups: [] });
    expect((await at(3)).agent.groups).toEqual([]);
  });

  it("keep the groups of an earlier registration", async () => {
    const { admin } = await startRegistry();
    await admin.register(card("Payroll"), { groups: "hr, finance" });
    expect((await admin.register(card("Payroll", { version: "2.0.0" }))).agent.groups).toEqual([
      "hr",
      "finance",
    ]);
    expect((await admin.register(card("Payroll"), { groups: [] })).agent.groups).toEqual(["hr", "finance"]);
  });
});

describe("owners", () => {
  it("get one fixed 409 for another's code or MCP name, hidden or gone", async () => {
    const { clientFor, admin } = await startRegistry();
    const [alice, bob] = [await clientFor("alice", "publisher"), await clientFor("bob", "publisher")];
    await alice.register(card("Open", { agentId: codeOf("open") }));
    await alice.register(card("Hidden", { agentId: codeOf("hidden"), discoverable: false }));
    await alice.register(mcpServer("com.example/alice"));
    await alice.deregister((await alice.register(card("Gone", { agentId: codeOf("gone") }))).agent.id);
    const before = await admin.request("getStatus", {});

    const attempts = [codeOf("open"), codeOf("open", 2), codeOf("hidden"), codeOf("gone")].map((agentId) =>
      card("Mine", { agentId }),
    );
    const errors = await Promise.all(
      [...attempts, mcpServer("com.example/ALICE")].map((document) =>
        bob.register(document).catch((error) => error),
      ),
    );
    expect(new Set(errors.map(({ status, message }) => `${status} ${message}`))).toEqual(
      new Set(["409 This identity code or name is not yours to register."]),
    );
    expect(await admin.request("getStatus", {})).toEqual(before);
  });

  it("each have their own agent of a name", async () => {
    const { clientFor } = await startRegistry();
    const [alice, bob] = [await clientFor("alice", "publisher"), await clientFor("bob", "publisher")];
    const { agent } = await alice.register(card("Same"));
    await bob.register(card("Same"));
    expect(await bob.search("Same")).toHaveLength(2);
    await expect(bob.deregister(agent.id)).rejects.toMatchObject({ code: "forbidden" });
    await expect(bob.update(agent.id, { weight: 0 })).rejects.toMatchObject({ code: "forbidden" });
    await (await clientFor("alice", "publisher")).deregister(agent.id);
    expect(await bob.list()).toMatchObject([{ owner: "bob" }]);
  });

  it("stay owners when an administrator updates, until a transfer", async () => {
    const { clientFor, admin } = await startRegistry();
    const [alice, bob] = [await clientFor("alice", "publisher"), await clientFor("bob", "publisher")];
    const { agent } = await alice.register(manifest("moving"));
    await alice.register(manifest("moving"), { instance: "second" });
    expect((await admin.register(card("moving", { agentId: agent.id }))).agent.owner).toBe("alice");

    const { agents } = await admin.request("transferAgent", { id: agent.id, owner: "bob" });
    expect(agents.map(({ owner }) => owner)).toEqual(["bob", "bob"]);
    expect(await bob.register(manifest("moving"))).toMatchObject({ created: false, agent: { id: agent.id } });
    expect(await alice.register(manifest("moving"))).toMatchObject({
      created: true,
      agent: { owner: "alice" },
    });
    await expect(admin.request("transferAgent", { id: agent.id, owner: "alice" })).rejects.toMatchObject({
      code: "conflict",
    });
    expect((await admin.get(agent.id)).owner).toBe("bob");
  });
});
