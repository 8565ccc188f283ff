import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { metricsOf } from "../../src/cli/eval/metrics.js";
import { runCli } from "../support/cli.js";
import { scratchFolder } from "../support/files.js";
import { describeWith, shared, sharedPath } from "../support/needs.js";

const cardOf = (serial, name, description) => ({
  agentId: `1.2.156.3088.1.test.test.${serial}.1`,
  name,
  version: "1.0.0",
  description,
  accessAddress: "https://agents.example/",
  skills: [],
});
const mail = cardOf(1, "Mail", "Sends email");
const rooms = cardOf(2, "Rooms", "Books meeting rooms");

function setWith(queries) {
  const folder = scratchFolder();
  const write = (file, rows) =>
    writeFileSync(join(folder, file), rows.map((row) => JSON.stringify(row)).join("\n"));
  write("agents.jsonl", [mail, rooms]);
  write("queries.jsonl", queries);
  return folder;
}

it("computes the metrics by their definitions", () => {
  const metrics = metricsOf([
    { relevant: ["a", "b"], ranked: ["a", "x", "b"], topScore: 0.9 },
    { relevant: ["a"], ranked: [], topScore: 0 },
    { relevant: [], ranked: ["x"], topScore: 0.5 },
    { relevant: [], ranked: [], topScore: 0 },
  ]);
  expect(metrics).toEqual({
    top1: 50,
    recallAt5: 50,
    ndcgAt5: expect.closeTo((50 * 1.5) / (1 + 1 / Math.log2(3))),
    auroc: 62.5,
  });
});

it("prints a table for one set", async () => {
  const folder = setWith([
    { text: "send an email", relevant: [mail.agentId] },
    { text: "somewhere to sit", relevant: [rooms.agentId] },
  ]);
  const { code, stdout } = await runCli(["eval", folder]);
  expect(code).toBe(0);
  expect(stdout).toMatch(/TOP-1 +RECALL@5 +NDCG@5 +AUROC.*\n\S+ +2 +2 +50\.0 +50\.0 +50\.0 +- /);
});

it.each([
  [[{ text: "hi", relevant: [] }, { text: "hi" }], "queries.jsonl:2"],
  [[{ text: "hi", relevant: ["nobody"] }], "names nobody"],
  [[], "is empty"],
])("says what is wrong with a set %#", async (queries, message) => {
  expect(await runCli(["eval", setWith(queries)])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(message),
  });
});

it("refuses a folder that holds no set", async () => {
  expect(await runCli(["eval", scratchFolder()])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("agents.jsonl"),
  });
});

describeWith(shared, "the evaluation sets", () => {
  it("are matched at least as well as by the tuned lexical baseline", async () => {
    const baseline = { toole: 53.7, "seal-tools": 81.9, clinc150: 83.3, tooleyes: 73.5, "acebench-zh": 87.8 };
    const { sets } = JSON.parse((await runCli(["eval", sharedPath("eval"), "--json"])).stdout);
    for (const [name, ndcg] of Object.entries(baseline)) {
      expect(sets.find(({ set }) => set === name).ndcgAt5, name).toBeGreaterThanOrEqual(ndcg);
    }
  });
});
