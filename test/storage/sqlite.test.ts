import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { describe, expect, it } from "vitest";
import { openService } from "../../src/server/index.js";
import { card, codeOf } from "../support/cards.js";
import { scratchFolder } from "../support/files.js";
import { startRegistry } from "../support/registry.js";
import { serveProcess } from "../support/serve-process.js";

describe("the data folder", () => {
  it("holds records, originals, cursors and tokens over a restart, but no token's secret", async () => {
    const data = scratchFolder();
    const first = await startRegistry({ data });
    const token = await first.tokenFor("alice", "reader");
    await first.admin.request("registerAgents", { documents: [card("a"), card("b")] });
    const page = await first.admin.request("listAgents", { limit: 1 });
    await first.server.close();
    for (const file of readdirSync(data))
      expect(readFileSync(join(data, file), "latin1")).not.toContain(token);

    const second = await startRegistry({ data });
    expect(second.adminToken).toBe(first.adminToken);
    expect(await (await second.http("/v1/agents?limit=1", { token })).json()).toEqual(page);
    expect((await second.admin.request("listAgents", { cursor: page.nextCursor })).agents).toHaveLength(1);
    expect(JSON.parse((await second.admin.document(page.agents[0].id, "original")).text)).toEqual(card("a"));
  });

  it.skipIf(process.platform === "win32")("is readable by its user alone", async () => {
    const data = scratchFolder();
    await (await startRegistry({ data })).admin.register(card("a"));
    for (const file of ["admin.token", "huangye.db", "huangye.db-wal"]) {
      expect(statSync(join(data, file)).mode & 0o777, file).toBe(0o600);
    }
  });

  it("keeps a record's documents only while the record is there", async () => {
    const service = await openService({ data: ":memory:", model: "none" });
    const [kept, gone] = [codeOf("kept"), codeOf("gone")];
    const register = (agentId, version) =>
      service.call("registerAgent", { document: card("a", { agentId, version }) });
    const remove = (id) => service.call("removeAgent", { id });
    await Promise.all([
      register(kept, "1"),
      remove(kept),
      register(kept, "2"),
      register(gone, "1"),
      remove(gone),
    ]);
    expect(await service.registry.documents.documentsOf(kept, 9)).toMatchObject([{ version: "2" }]);
    expect(await service.registry.documents.documentsOf(gone, 9)).toEqual([]);
    await service.close();
  });

  it("is refused, untouched, if a newer release wrote it", async () => {
    const data = scratchFolder();
    await (await openService({ data, model: "none" })).close();
    const file = join(data, "huangye.db");
    const database = new DatabaseSync(file);
    database.exec("PRAGMA user_version = 999");
    database.close();
    const before = readFileSync(file);
    await expect(openService({ data, model: "none" })).rejects.toThrow(/newer Huangye.*format 999/);
    expect(readFileSync(file).equals(before)).toBe(true);
  });

  it("is refused, untouched, if its database is none", async () => {
    const data = scratchFolder();
    const junk = "not a database ".repeat(100);
    writeFileSync(join(data, "huangye.db"), junk);
    await expect(openService({ data, model: "none" })).rejects.toThrow(/huangye\.db: file is not a database/);
    expect(readFileSync(join(data, "huangye.db"), "utf8")).toBe(junk);
  });

  it("is refused to a second process", async () => {
    const data = scratchFolder();
    await serveProcess(["--data", data]);
    await expect(openService({ data, model: "none" })).rejects.toThrow("another Huangye is using it");
  });

  it("has every acknowledged record after kill -9 in the middle of writes", async () => {
    const data = scratchFolder();
    const first = await serveProcess(["--data", data]);
    const acknowledged = [];
    let next = 0;
    const fresh = () => card(`agent ${next++}`);
    const writer = async (batchSize) => {
      while (next < 20_000) {
        const { results } = await first.admin.request("registerAgents", {
          documents: Array.from({ length: batchSize }, fresh),
        });
        acknowledged.push(...results.map(({ agent }) => agent.id));
        if (acknowledged.length >= 10_000) first.kill();
      }
    };
    const outcomes = await Promise.allSettled([1, 1, 1, 7, 50, 200].map(writer));
    expect(outcomes.map(({ reason }) => reason?.code)).toEqual(Array(6).fill("registry_unreachable"));
    await first.finished;

    const { admin } = await serveProcess(["--data", data]);
    const stored = new Set((await admin.list()).map(({ id }) => id));
    expect(acknowledged.length).toBeGreaterThanOrEqual(10_000);
    expect(acknowledged.filter((id) => !stored.has(id))).toEqual([]);
    expect((await admin.document(acknowledged.at(-1), "original")).text).toContain("agent ");
  });
});
