import type { Command } from "commander";
import { fraction, wholeNumber } from "./arguments.js";
import { addConnectionOptions, type ConnectFlags, connect } from "./connect.js";
import { addFilterOptions, type FilterFlags, filtersFrom } from "./filters.js";
import { printJson, printNote } from "./output.js";

interface SearchFlags extends ConnectFlags, FilterFlags {
  limit?: number;
  minConfidence?: number;
  explain?: boolean;
  json?: boolean;
}

export function addSearch(program: Command): void {
  const command = program
    .command("search")
    .description("find the agents that fit a request, best first")
    .argument("<text...>", "a request in Chinese or English, a name or an id")
    .option("--limit <n>", "the most results to give (default: 10)", wholeNumber(1))
    .option("--min-confidence <p>", "from 0 to 1; 0 gives the whole ranking", fraction)
    .option("--explain", "show what each signal gave")
    .option("--json", "print JSON");
  addFilterOptions(addConnectionOptions(command)).action(async (words: string[], flags: SearchFlags) => {
    const { limit, minConfidence, explain } = flags;
    const client = await connect(flags);
    const results = await client.search(words.join(" "), {
      ...filtersFrom(flags),
      limit,
      minConfidence,
      explain,
    });
    if (flags.json) return printJson({ results });
    if (results.length === 0) return printNote("No agent fits. --min-confidence 0 shows weak matches too.");
    const { printTable } = await import("./table.js");
    printTable(
      results.map(({ agent, skillId, confidence, matchedBy, matchedTerms, explanation = {} }) => ({
        confidence: confidence.toFixed(2),
        name: agent.description.name,
        skill: skillId,
        id: agent.id,
        ...Object.fromEntries(
          Object.entries(explanation).map(([signal, value]) => [signal, value.toFixed(2)]),
        ),
        why: `${matchedTerms.join(" ")} (${matchedBy.join(", ")})`,
      })),
    );
  });
}
