import { type Command, Option } from "commander";
import { type FormatName, formatNames } from "../description/format-names.js";
import type { Agent } from "../registry/agent.js";
import { addConnectionOptions, type ConnectFlags, connect } from "./connect.js";
import { findAgent } from "./find-agent.js";
import { oneLine, print, printJson, printWarning } from "./output.js";

interface ShowFlags extends ConnectFlags {
  format?: FormatName | "original";
  json?: boolean;
}

export function addShow(program: Command): void {
  const command = program
    .command("show")
    .description("show an agent, or its document in any format")
    .argument("<agent>", "an id, or a name that one record alone has")
    .addOption(
      new Option("--format <format>", "print the bare document").choices([...formatNames, "original"]),
    )
    .option("--json", "print JSON");
  addConnectionOptions(command).action(async (idOrName: string, { format, json, ...flags }: ShowFlags) => {
    const client = await connect(flags);
    const agent = await findAgent(client, idOrName);
    if (!format) return json ? printJson(agent) : printSummary(agent);

    const { text, warnings } = await client.document(agent.id, format);
    for (const warning of warnings) printWarning(warning);
    // Into a file or a pipe, the original goes byte for byte.
    if (format === "original") return process.stdout.isTTY ? print(text) : void process.stdout.write(text);
    if (format !== "manifest" || json) return printJson(JSON.parse(text));
    const { stringify } = await import("yaml");
    print(stringify(JSON.parse(text)).trimEnd());
  });
}

async function printSummary(agent: Agent): Promise<void> {
  const { id, owner, labels, groups, status, health, ttl, load, weight, description } = agent;
  const { formatLabels } = await import("../description/label-text.js");
  const facts = {
    Name: [description.name, description.alias && `(${description.alias})`, description.version]
      .filter(Boolean)
      .join(" "),
    Id: id,
    Description: description.description,
    Owner: owner,
    Status: `${status}${description.discoverable ? "" : ", not discoverable"}`,
    Health: [health.status, health.since && `since ${health.since}`, health.reason && `(${health.reason})`]
      .filter(Boolean)
      .join(" "),
    Lease: ttl && `${ttl} s`,
    Load: load?.toString(),
    Weight: String(weight),
    Endpoints: description.endpoints.map(({ url, protocol }) => `${url} (${protocol})`).join(", "),
    Auth: description.authentication?.scheme,
    Labels: formatLabels(labels),
    Groups: groups.join(","),
  };
  for (const [name, value] of Object.entries(facts)) if (value) print(`${name.padEnd(12)} ${oneLine(value)}`);
  if (description.skills.length === 0) return;
  const { printTable } = await import("./table.js");
  print("");
  printTable(
    description.skills.map((skill) => ({
      skill: skill.skillId,
      name: skill.skillName,
      description: skill.skillDescription,
    })),
  );
}
