import type { Command } from "commander";
import type { SetReport } from "./eval/run.js";
import { printJson } from "./output.js";

export function addEval(program: Command): void {
  program
    .command("eval")
    .description("measure how well search finds the right agents for labelled requests")
    .argument("<dir>", "a folder with agents.jsonl and queries.jsonl, or a folder of such folders")
    .option("--json", "print JSON")
    .action(async (folder: string, flags: { json?: boolean }) => {
      const { readEvalSets } = await import("./eval/sets.js");
      const { runEvalSet } = await import("./eval/run.js");
      const reports: SetReport[] = [];
      for (const set of await readEvalSets(folder)) reports.push(await runEvalSet(set));
      if (flags.json) return printJson({ sets: reports });
      const { printTable } = await import("./table.js");
      printTable(reports.map(toRow));
    });
}

function toRow({ set, agents, queries, top1, recallAt5, ndcgAt5, auroc, latencyMs }: SetReport) {
  return {
    set,
    agents,
    queries,
    "top-1": top1?.toFixed(1),
    "recall@5": recallAt5?.toFixed(1),
    "nDCG@5": ndcgAt5?.toFixed(1),
    AUROC: auroc?.toFixed(1),
    "median ms": latencyMs.median.toFixed(2),
    "p95 ms": latencyMs.p95.toFixed(2),
  };
}
