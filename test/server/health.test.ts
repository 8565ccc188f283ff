import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { describe, expect, it } from "vitest";
import { card, manifest, mcpServer, namesOf } from "../support/cards.js";
import { scratchFolder } from "../support/files.js";
import { deadUrl, startHttp } from "../support/http-server.js";
import { startRegistry } from "../support/registry.js";
import { soon } from "../support/soon.js";
import { startWatch } from "../support/watching.js";

const probes = { interval: 0.03, grace: 0 };
const checked = (name, url) =>
  manifest(name, { endpoints: [{ protocol: "http", url, healthCheck: "/health" }] });

/** Fails as many checks as `failures` says. */
async function startPatient(failures = 0) {
  const patient = { failures };
  const server = await startHttp((_, response) =>
    response.writeHead(patient.failures-- > 0 ? 500 : 200).end(),
  );
  const moreChecks = async (count) => {
    const goal = server.requests.length + count;
    await soon(() => server.requests.length).toBeGreaterThanOrEqual(goal);
  };
  return Object.assign(patient, server, { moreChecks });
}

describe("health checks", () => {
  it("ignore a blip, hide an agent that keeps failing, and bring it back, with one event each", async () => {
    const { admin } = await startRegistry({ probes });
    const patient = await startPatient();
    const { agent } = await admin.register(checked("patient", patient.url));
    await soon(() => admin.list()).toMatchObject([{ health: { status: "healthy" } }]);
    const { lines } = await startWatch(admin);

    patient.failures = 2;
    await patient.moreChecks(5);
    expect(lines()).toEqual([]);

    patient.failures = Infinity;
    await soon(() => admin.list()).toEqual([]);
    await patient.moreChecks(3);
    expect(await admin.search("patient")).toEqual([]);
    expect((await admin.get(agent.id)).health).toEqual({
      status: "unhealthy",
      reason: `${patient.url}/health: it answered 500`,
      since: expect.stringMatching(/^\d{4}-/),
    });

    patient.failures = 0;
    await patient.moreChecks(5);
    await soon(lines).toEqual([`remove ${agent.id}`, "put patient"]);
  });

  it("leave a new agent listed while it may be starting", async () => {
    const { admin } = await startRegistry({ probes: { ...probes, grace: 600 } });
    const patient = await startPatient(Infinity);
    await admin.register(checked("starting", patient.url));
    await patient.moreChecks(6);
    expect(await admin.list()).toMatchObject([{ health: { status: "unknown" } }]);
  });

  it("contact only those that declare or ask for one, and only while they are registered", async () => {
    const { admin } = await startRegistry({ probes });
    const [unasked, removed, asked] = [await startPatient(), await startPatient(), await startPatient()];
    await admin.register(card("unasked", { accessAddress: unasked.url }));
    await admin.register(checked("declined", unasked.url), { check: "none" });
    const { agent } = await admin.register(checked("removed", removed.url));
    await admin.register(card("asked", { accessAddress: asked.url }), { check: "/alive" });
    await removed.moreChecks(1);
    await admin.deregister(agent.id);
    const before = removed.requests.length;
    await asked.moreChecks(6);
    expect(unasked.requests).toEqual([]);
    expect(removed.requests.length).toBeLessThanOrEqual(before + 1);
    expect(asked.requests[0].path).toBe("/alive");
  });

  it("keep live MCP servers listed, whatever they refuse, and send them no token", async () => {
    const { admin } = await startRegistry({ probes });
    const live = await startHttp(
      toNodeHandler(createMcpHandler(() => new McpServer({ name: "live", version: "1" }))),
    );
    const locked = await startHttp((_, response) => response.writeHead(401).end());
    const hung = await startHttp(() => {});
    const urls = { hung: hung.url, live: live.url, locked: locked.url, stopped: await deadUrl() };
    const documents = Object.entries(urls).map(([name, url]) =>
      mcpServer(`com.example/${name}`, { remotes: [{ type: "streamable-http", url }] }),
    );
    await admin.request("registerAgents", { documents, check: "auto" });
    await soon(async () =>
      (await admin.list({ include: "all" })).slice(1).map(({ health }) => health.status),
    ).toEqual(["healthy", "healthy", "unhealthy"]);
    expect([...live.requests, ...locked.requests].filter(({ headers }) => headers.authorization)).toEqual([]);
  });

  it("run no more at a time than allowed", async () => {
    const { admin } = await startRegistry({ probes: { ...probes, concurrency: 2 } });
    let [open, most] = [0, 0];
    const { url, requests } = await startHttp((_, response) => {
      most = Math.max(most, ++open);
      setTimeout(() => response.end(String(open--)), 30);
    });
    await admin.request("registerAgents", { documents: [..."abcdef"].map((name) => checked(name, url)) });
    await soon(() => requests.length).toBeGreaterThan(15);
    expect(most).toBe(2);
  });

  it("spare loopback addresses when the registry listens elsewhere too", async () => {
    const { admin } = await startRegistry({ probes, host: "0.0.0.0" });
    const patient = await startPatient();
    await admin.register(checked("local", patient.url));
    await soon(() => admin.list()).toMatchObject([
      { health: { status: "unknown", reason: expect.stringContaining("loopback") } },
    ]);
    expect(patient.requests).toEqual([]);
  });

  it("keep their verdict over a restart and a repeat, but not past a new address or --no-probes", async () => {
    const data = scratchFolder();
    const first = await startRegistry({ probes, data });
    const patient = await startPatient(Infinity);
    for (const instance of ["moved", "stays"])
      await first.admin.register(checked(instance, patient.url), { instance });
    await soon(() => first.admin.list()).toEqual([]);
    await first.server.close();

    const second = await startRegistry({ probes: { interval: 600 }, data });
    await second.admin.register(checked("stays", patient.url), { instance: "stays" });
    await second.admin.register(checked("moved", await deadUrl()), { instance: "moved" });
    expect(namesOf(await second.admin.list())).toEqual(["moved"]);
    await second.server.close();
    expect(namesOf(await (await startRegistry({ data })).admin.list())).toEqual(["moved", "stays"]);
  });
});
