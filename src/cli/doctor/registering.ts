import type { RegistryClient } from "../../client/registry-client.js";
import { formatLabels } from "../../description/label-text.js";
import { type Reading, readDocument } from "../../description/read.js";
import { hasCode } from "../../errors.js";
import type { Caller } from "../../identity/caller.js";
import type { Agent } from "../../registry/agent.js";
import { loadSource } from "../register-sources.js";
import { type Complaint, fixedBy, Trouble } from "./finding.js";

// The first trouble: it cannot register.

const GIVE_TOKEN = "Set HUANGYE_TOKEN to a token from `huangye token create NAME --role publisher`.";

export async function checkDocument({ agent, address }: Complaint): Promise<Reading & { text: string }> {
  const text = await loadSource(agent).catch(
    fixedBy("Give a file or URL that can be read, or the agent's id or name."),
  );
  try {
    return { ...readDocument(text, { address }), text };
  } catch (error) {
    throw new Trouble(error, "Correct the document; `huangye validate` gives each problem's line.");
  }
}

export async function checkRegistry(client: RegistryClient, document?: Reading): Promise<Caller> {
  try {
    return await client.request("getCaller", {});
  } catch (error) {
    if (hasCode(error, "unauthenticated")) throw new Trouble(error, GIVE_TOKEN);
    const named = document?.description.discovery?.registryServers;
    const hint = named ? ` The document names ${named.join(", ")}.` : "";
    throw new Trouble(
      error,
      `Start \`huangye serve\`, or give the registry's address in --url or HUANGYE_URL.${hint}`,
    );
  }
}

export function describeCaller({ owner, role, groups, labels }: Caller): string {
  const limits = [groups.length > 0 && `groups ${groups.join(",")}`, formatLabels(labels)].filter(Boolean);
  return `${owner} (${[role, ...limits].join("; ")})`;
}

/** The record that registering the document would give. Nothing is registered. */
export async function checkRegistration(
  client: RegistryClient,
  text: string,
  address?: string,
): Promise<Agent> {
  try {
    return (await client.register(text, { address, dryRun: true })).agent;
  } catch (error) {
    if (hasCode(error, "unauthenticated", "forbidden")) throw new Trouble(error, GIVE_TOKEN);
    const fix = hasCode(error, "conflict")
      ? "Use its owner's token, give the agent a code or name of your own, or have an administrator transfer it."
      : "Change the document, or the registry's limit, as this says.";
    throw new Trouble(error, fix);
  }
}
