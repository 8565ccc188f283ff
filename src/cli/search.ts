import { type Command, Option } from "commander";
import type { Team } from "../discovery/teams/team.js";
import { fraction, wholeNumber } from "./arguments.js";
import { addConnectionOptions, type ConnectFlags, connect } from "./connect.js";
import { addFilterOptions, type FilterFlags, filtersFrom } from "./filters.js";
import { oneLine, print, printJson, printNote } from "./output.js";

interface SearchFlags extends ConnectFlags, FilterFlags {
  limit?: number;
  minConfidence?: number;
  explain?: boolean;
  team?: boolean;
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
    .addOption(
      new Option("--team", "find a few agents that together cover its needs").conflicts(["limit", "explain"]),
    )
    .option("--json", "print JSON");
  addFilterOptions(addConnectionOptions(command)).action(async (words: string[], flags: SearchFlags) => {
    const { limit, minConfidence, explain } = flags;
    const client = await connect(flags);
    if (flags.team) {
      const team = await client.team(words.join(" "), { ...filtersFrom(flags), minConfidence });
      return flags.json ? printJson(team) : printTeam(team);
    }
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
      results.map(({ agent, skillId, confidence, matchedBy, matchedTerms }) => ({
        confidence: confidence.toFixed(2),
        name: agent.description.name,
        skill: skillId,
        id: agent.id,
        why: `${matchedTerms.join(" ")} (${matchedBy.join(", ")})`.trim(),
      })),
    );
    for (const { agent, explanation } of results) {
      const signals = Object.entries(explanation ?? {}).map(
        ([signal, value]) => `${signal} ${Number(value.toFixed(2))}`,
      );
      if (explanation) print(`\n${oneLine(agent.description.name)}: ${signals.join(", ")}`);
    }
  });
}

async function printTeam({ members, unmet }: Team): Promise<void> {
  const { printTable } = await import("./table.js");
  const rows = members.map(({ need, agent, skillId, confidence }) => ({
    confidence: confidence.toFixed(2),
    name: agent.description.name,
    skill: skillId,
    id: agent.id,
    need,
  }));
  if (rows.length > 0) printTable(rows);
  for (const need of unmet) print(`Nobody for: ${oneLine(need)}`);
}
