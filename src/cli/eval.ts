import { type Command, InvalidArgumentError } from "commander";
import { wholeNumber } from "./arguments.js";
import type { SetReport } from "./eval/run.js";
import { type ModelFlags, modelFrom, modelOptions } from "./model-options.js";
import { printJson, printNote } from "./output.js";

interface EvalFlags extends ModelFlags {
  misses: number;
  teams?: boolean;
  minNdcg?: number;
  json?: boolean;
}

export function addEval(program: Command): void {
  const command = program
    .command("eval")
    .description("measure how well search finds the right agents for labelled requests")
    .argument("<dir>", "a folder with agents.jsonl and queries.jsonl, or a folder of such folders")
    .option("--misses <n>", "show so many of each set's worst misses", wholeNumber(0), 3)
    .option("--teams", "also measure teams")
    .option("--min-ndcg <percent>", "fail if a set's nDCG@5 is under this", percentage)
    .option("--json", "print JSON");
  for (const option of modelOptions()) command.addOption(option);
  command.action(async (folder: string, flags: EvalFlags) => {
    const [{ readEvalSets }, { runEvalSet }, { printReports }, { downloadBar }] = await Promise.all([
      import("./eval/sets.js"),
      import("./eval/run.js"),
      import("./eval/report.js"),
      import("./download-bar.js"),
    ]);
    const bar = downloadBar();
    const options = { ...flags, ...modelFrom(flags, command), onDownload: bar.update };
    const reports: SetReport[] = [];
    for (const set of await readEvalSets(folder)) {
      if (process.stderr.isTTY) printNote(`Measuring ${set.name}…`);
      reports.push(await runEvalSet(set, options).finally(bar.stop));
    }
    if (flags.json) printJson({ sets: reports });
    else printReports(reports);

    const { minNdcg = 0 } = flags;
    const failing = reports.filter(({ ndcgAt5 }) => (ndcgAt5 ?? 0) < minNdcg).map(({ set }) => set);
    if (failing.length > 0) throw new Error(`nDCG@5 is under ${minNdcg} on ${failing.join(", ")}.`);
  });
}

function percentage(text: string): number {
  if (text.trim() && Number(text) >= 0 && Number(text) <= 100) return Number(text);
  throw new InvalidArgumentError("It must be a number from 0 to 100.");
}
