import { describe, expect, it } from "vitest";
import { card, codeOf, manifest, mcpServer, namesOf } from "../support/cards.js";
import { startRegistry } from "../support/registry.js";

describe("paging", () => {
  it.each([1, 2, 5, 6])("by %i gives each agent once, and ends without a cursor", async (limit) => {
    const { admin } = await startRegistry();
    const names = ["a", "b", "c", "d", "e"];
    await admin.request("registerAgents", { documents: names.map((name) => card(name)) });
    const pages = [await admin.request("listAgents", { limit })];
    while (pages.at(-1).nextCursor)
      pages.push(await admin.request("listAgents", { limit, cursor: pages.at(-1).nextCursor }));
    expect(pages.flatMap(({ agents }) => namesOf(agents))).toEqual(names);
    expect(pages).toHaveLength(Math.ceil(names.length / limit));
  });

  it("is not upset by changes between pages", async () => {
    const { admin } = await startRegistry();
    await admin.request("registerAgents", { documents: ["a", "b", "c", "d"].map((name) => card(name)) });
    const { agents, nextCursor } = await admin.request("listAgents", { limit: 2 });
    await admin.register(card("a", { version: "2.0.0" }));
    await admin.deregister(agents[1].id);
    await admin.register(card("c", { version: "2.0.0" }));
    await admin.register(card("e"));
    expect(namesOf((await admin.request("listAgents", { cursor: nextCursor })).agents)).toEqual([
      "c",
      "d",
      "e",
    ]);
  });
});

describe("filters narrow lists and searches alike", () => {
  const finance = card("财务 report", {
    agentId: codeOf("fin"),
    alias: "Books",
    version: "1.4",
    servingArea: "北京市海淀区",
    defaultInputTypes: ["text/plain"],
    defaultOutputTypes: ["text/plain"],
    skill: {
      skillId: "report-quarter",
      skillName: "Quarter",
      tags: ["财务", "CSV"],
      outputTypes: ["application/pdf"],
    },
  });
  const teaching = card("教务 report", {
    version: "2.1.0",
    servingArea: { regions: ["上海"] },
    available: false,
    paid: true,
    defaultInputTypes: ["image/*"],
    skill: { skillId: "report-grades", tags: ["教务", "csv"] },
  });
  const all = [
    finance,
    teaching,
    manifest("plain report", { labels: { env: "prod" } }),
    mcpServer("com.example/report"),
  ];

  it.each([
    [{ id: codeOf("fin").toLowerCase() }, [0]],
    [{ id: "1.2.156.3088.1.TEST.TEAM.FIN" }, [0]],
    [{ name: "ＢＯＯＫ" }, [0]],
    [{ capability: "report-grades" }, [1]],
    [{ capability: "report" }, []],
    [{ capability: "report-*" }, [0, 1]],
    [{ skill: "quarter" }, [0]],
    [{ tag: "财务" }, [0]],
    [{ tag: "csv" }, [0, 1]],
    [{ tag: ["csv", "教务"] }, [1]],
    [{ labels: "env=prod" }, [2]],
    [{ labels: { env: "prod" } }, [2]],
    [{ labels: "env!=prod" }, [0, 1, 3]],
    [{ owner: "admin" }, [0, 1, 2, 3]],
    [{ owner: "other" }, []],
    [{ inputType: "image/png" }, [1]],
    [{ outputType: "application/pdf" }, [0]],
    [{ outputType: "text/plain", tag: "财务" }, []],
    [{ protocol: "MCP" }, [3]],
    [{ protocol: "a2a" }, [0, 1]],
    [{ version: ">=1.2 <2" }, [0]],
    [{ version: "2.1.0" }, [1]],
    [{ servingArea: "海淀" }, [0]],
    [{ servingArea: "上海" }, [1]],
    [{ available: false }, [1]],
    [{ paid: false }, [0, 2, 3]],
  ])("%j", async (filters, expected) => {
    const { admin } = await startRegistry();
    const { results } = await admin.request("registerAgents", { documents: all });
    const names = expected.map((at) => results[at].agent.description.name);
    expect(namesOf(await admin.list(filters))).toEqual(names);
    expect(namesOf(await admin.search("report", { ...filters, minConfidence: 0 })).sort()).toEqual(
      names.sort(),
    );
  });
});
