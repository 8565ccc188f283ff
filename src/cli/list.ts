import type { Command } from "commander";
import { addConnectionOptions, type ConnectFlags, connect } from "./connect.js";
import { addFilterOptions, type FilterFlags, filtersFrom } from "./filters.js";
import { printJson, printNote } from "./output.js";

export function addList(program: Command): void {
  const command = program
    .command("list")
    .description("list agents, oldest first")
    .option("--json", "print JSON");
  addFilterOptions(addConnectionOptions(command)).action(
    async (flags: ConnectFlags & FilterFlags & { json?: boolean }) => {
      const agents = await (await connect(flags)).list(filtersFrom(flags));
      if (flags.json) return printJson({ agents });
      if (agents.length === 0) return printNote("No agents.");
      const { printTable } = await import("./table.js");
      printTable(
        agents.map(({ id, owner, health, description: { name, version, endpoints } }) => ({
          id,
          name,
          version,
          owner,
          health: health.status,
          protocol: endpoints[0]?.protocol,
          address: endpoints[0]?.url,
        })),
      );
    },
  );
}
