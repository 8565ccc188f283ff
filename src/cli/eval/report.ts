import { oneLine, print } from "../output.js";
import { printTable } from "../table.js";
import type { SetReport } from "./run.js";

const shown = (percent: number | null): string | undefined => percent?.toFixed(1);

export function printReports(reports: SetReport[]): void {
  printTable(
    reports.map((report) => ({
      set: report.set,
      agents: report.agents,
      queries: report.queries,
      "top-1": shown(report.top1),
      "recall@5": shown(report.recallAt5),
      "nDCG@5": shown(report.ndcgAt5),
      AUROC: shown(report.auroc),
      kept: shown(report.kept),
      refused: shown(report.refused),
      "median ms": report.latencyMs.median.toFixed(2),
      "p95 ms": report.latencyMs.p95.toFixed(2),
    })),
  );
  const teamRows = reports.flatMap(({ set, teams }) =>
    teams
      ? {
          set,
          "team recall": shown(teams.recall),
          precision: shown(teams.precision),
          "ranking's recall": shown(teams.rankingRecall),
          "one for one need": shown(teams.oneForOne),
        }
      : [],
  );
  if (teamRows.length > 0) {
    print("");
    printTable(teamRows);
  }
  for (const { set, misses } of reports) {
    if (misses.length > 0) print(`\nThe worst misses of ${oneLine(set)}:`);
    for (const { text, wanted, got, confidence } of misses) {
      print(`  ${oneLine(text).slice(0, 200)}`);
      print(
        `    ${oneLine(`wanted ${wanted.join(", ") || "nobody"}; got ${got ?? "nobody"} (${confidence.toFixed(2)})`)}`,
      );
    }
  }
}
