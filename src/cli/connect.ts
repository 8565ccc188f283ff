import { type Command, Option } from "commander";
import type { RegistryClient } from "../client/registry-client.js";
import { DEFAULT_URL } from "../network/defaults.js";

export interface ConnectFlags {
  url?: string;
  token?: string;
}

export function addConnectionOptions(command: Command): Command {
  return command
    .addOption(new Option("--url <url>", "the registry").env("HUANGYE_URL").default(DEFAULT_URL))
    .addOption(new Option("--token <token>", "not needed on the server's own machine").env("HUANGYE_TOKEN"));
}

export async function connectionOptions(flags: ConnectFlags): Promise<{ url: string; token?: string }> {
  const url = flags.url || DEFAULT_URL;
  if (flags.token) return { url, token: flags.token };
  const { findLocalServer } = await import("./local-server.js");
  const local = await findLocalServer(url);
  return local ? { url: local.url, token: local.token } : { url };
}

export async function connect(flags: ConnectFlags): Promise<RegistryClient> {
  const { RegistryClient } = await import("../client/registry-client.js");
  return new RegistryClient(await connectionOptions(flags));
}
