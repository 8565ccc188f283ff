import type { Command } from "commander";
import type { RegisterOptions } from "../client/registry-client.js";
import { collect, wholeNumber } from "./arguments.js";
import { addConnectionOptions, type ConnectFlags, connect } from "./connect.js";
import { oneLine, printError, printJson, printNote, printWarning } from "./output.js";
import type { Outcome } from "./register-sources.js";

type RegisterFlags = ConnectFlags & RegisterOptions & { json?: boolean };

export function addRegister(program: Command): void {
  const command = program
    .command("register")
    .description("publish documents in any format, or update their records")
    .argument("<sources...>", "files, folders or URLs")
    .option("--address <url>", "where the agent is, if not where its document says")
    .option("--instance <name>", "tells this instance from others, in place of its address")
    .option("--labels <labels>", "such as env=production,zone=a")
    .option("--groups <names>", "only callers in one of these groups will find it", collect)
    .option(
      "--ttl <seconds>",
      "take a lease: without heartbeats, it is removed after so long",
      wholeNumber(1),
    )
    .option("--check <kind>", "a health check: auto, none, http, a2a, mcp, tcp, or an HTTP path")
    .option("--json", "print JSON");
  addConnectionOptions(command).action(async (sources: string[], flags: RegisterFlags) => {
    const { expandSources, registerSources } = await import("./register-sources.js");
    const { address, instance, labels, groups, ttl, check } = flags;
    const documents = await expandSources(sources);
    if (documents.length > 1 && (address || instance)) {
      command.error("error: --address and --instance are for one document at a time.");
    }
    const outcomes = await registerSources(await connect(flags), documents, {
      address,
      instance,
      labels,
      groups,
      ttl,
      check,
    });
    if (flags.json) printJson({ results: outcomes });
    else await report(outcomes);
    if (outcomes.some((outcome) => "error" in outcome)) process.exitCode = 1;
  });
}

async function report(outcomes: Outcome[]): Promise<void> {
  const { printTable } = await import("./table.js");
  const registered = outcomes.filter((outcome) => "agent" in outcome);
  for (const { source, warnings } of registered) {
    for (const warning of warnings) printWarning(warning, source);
  }
  if (registered.length > 0) {
    printTable(
      registered.map(({ agent, created }) => ({
        id: agent.id,
        result: created ? "created" : "updated",
        name: agent.description.name,
      })),
    );
  }
  for (const outcome of outcomes) {
    if ("error" in outcome) printError(oneLine(outcome.error.detail), outcome.source);
  }
  if (outcomes.length > 1) printNote(`Registered ${registered.length} of ${outcomes.length} documents.`);
}
