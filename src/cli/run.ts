import { type Command, InvalidArgumentError } from "commander";
import { collect, webAddress, wholeNumber } from "./arguments.js";
import { addConnectionOptions } from "./connect.js";
import type { RunFlags } from "./run/announcer.js";

export function addRun(program: Command): void {
  const command = program
    .command("run")
    .description("start or accompany an agent, and announce it while it is healthy")
    .usage("[options] <document> [-- command...]")
    .argument("<document>", "a file in any format, or the URL of the agent's card")
    .argument("[command...]", "the program and its arguments; without one, this is a sidecar")
    .option("--address <url>", "where callers reach it (env: HUANGYE_ADVERTISE_URL)")
    .option("--instance <name>", "its name among the replicas; by default its address, or a random one")
    .option("--labels <labels>", "such as env=production,zone=a")
    .option("--groups <names>", "only callers in one of these groups will find it", collect)
    .option("--ttl <seconds>", "its lease, in place of the document's", wholeNumber(1))
    .option("--check <kind>", "auto, none, http, a2a, mcp, tcp, or an HTTP path")
    .option("--local <url>", "where this machine reaches the agent, for the health check", webAddress)
    .option("--pause <seconds>", "between leaving and passing on a stop signal (default: 1)", seconds)
    .option("--mdns", "also advertise it on the local network")
    .option("--no-registry", "with --mdns, tell no registry");
  addConnectionOptions(command).action(async (source: string, words: string[], flags: RunFlags) => {
    if (!flags.registry && !flags.mdns) command.error("error: --no-registry needs --mdns.");
    // The default must not win over the document's registryServers.
    const url = command.getOptionValueSource("url") === "default" ? undefined : flags.url;
    const { runAgent } = await import("./run/supervise.js");
    process.exitCode = await runAgent(source, words, { ...flags, url });
  });
}

function seconds(text: string): number {
  if (/^\d{1,5}(\.\d+)?$/.test(text)) return Number(text);
  throw new InvalidArgumentError("It must be a number of seconds, such as 0.5.");
}
