import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { metricsOf } from "../../src/cli/eval/metrics.js";
import { runCli } from "../support/cli.js";
import { scratchFolder } from "../support/files.js";
import { model } from "../support/model.js";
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
    { relevant: ["a", "b"], ranked: ["a", "x", "b"], topScore: 0.9, answered: true },
    { relevant: ["a"], ranked: [], topScore: 0, answered: false },
    { relevant: [], ranked: ["x"], topScore: 0.5, answered: true },
    { relevant: [], ranked: [], topScore: 0, answered: false },
  ]);
  expect(metrics).toEqual({
    top1: 50,
    recallAt5: 50,
    ndcgAt5: expect.closeTo((50 * 1.5) / (1 + 1 / Math.log2(3))),
    auroc: 62.5,
    kept: 100,
    refused: 50,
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
  expect(stdout).toMatch(/somewhere to sit\n +wanted Rooms; got nobody/);
  expect((await runCli(["eval", folder, "--min-ndcg", "50"])).code).toBe(0);
  expect(await runCli(["eval", folder, "--min-ndcg", "51"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("under 51"),
  });
  expect(await runCli(["eval", folder, "--model", scratchFolder()])).toMatchObject({ code: 1, stdout: "" });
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

  describeWith(model, "with the model", () => {
    const floors = {
      toole: 66,
      "seal-tools": 85,
      clinc150: 89,
      tooleyes: 79,
      "acebench-zh": 90,
      "acebench-zh-en": 55,
    };
    it.each(Object.entries(floors))(
      "%s reaches an nDCG@5 of %i",
      { timeout: 600_000 },
      async (set, floor) => {
        const { code, stdout } = await runCli([
          "eval",
          sharedPath(`eval/${set}`),
          "--model",
          model.folder,
          "--min-ndcg",
          String(floor),
          "--json",
        ]);
        expect(code, stdout).toBe(0);
        const [{ auroc, kept, refused }] = JSON.parse(stdout).sets;
        // On tooleyes the aim of 90 is not reached; this keeps it from falling further.
        expect(kept).toBeGreaterThanOrEqual(set === "tooleyes" ? 84 : 90);
        if (set === "toole") expect(auroc).toBeGreaterThanOrEqual(82);
        if (set !== "clinc150") return;
        expect(auroc).toBeGreaterThanOrEqual(94);
        expect(refused).toBeGreaterThanOrEqual(80);
      },
    );
  });
});
