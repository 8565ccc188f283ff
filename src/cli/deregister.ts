import type { Command } from "commander";
import { toIdentityCode } from "../description/identity-code.js";
import { addConnectionOptions, type ConnectFlags, connect } from "./connect.js";
import { findAgent } from "./find-agent.js";
import { print, printError, printJson } from "./output.js";

export function addDeregister(program: Command): void {
  const command = program
    .command("deregister")
    .description("remove agents' records")
    .argument("<agents...>", "ids, or names that one record alone has")
    .option("--json", "print JSON");
  addConnectionOptions(command).action(async (agents: string[], flags: ConnectFlags & { json?: boolean }) => {
    const client = await connect(flags);
    const removed: string[] = [];
    for (const agent of agents) {
      try {
        const id = toIdentityCode(agent) ?? (await findAgent(client, agent)).id;
        await client.deregister(id);
        removed.push(id);
        if (!flags.json) print(`Removed ${id}`);
      } catch (error) {
        printError(error, agent);
        process.exitCode = 1;
      }
    }
    if (flags.json) printJson({ removed });
  });
}
