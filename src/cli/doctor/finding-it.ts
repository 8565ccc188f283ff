import type { RegistryClient } from "../../client/registry-client.js";
import { agentCodeOf, toIdentityCode } from "../../description/identity-code.js";
import { formatLabels } from "../../description/label-text.js";
import type { Filters } from "../../discovery/filter-schema.js";
import { compileFilters } from "../../discovery/filters.js";
import type { Caller } from "../../identity/caller.js";
import type { Agent } from "../../registry/agent.js";
import { type Obstacle, whatHides } from "../../registry/visibility.js";
import { agentsNamed } from "../find-agent.js";
import { Trouble } from "./finding.js";

// The second trouble: it is not found.

/** Takes an id or a name, or the record that a document would give, whose other instances count too. */
export async function checkRecord(client: RegistryClient, wanted: string | Agent): Promise<Agent[]> {
  const [name, id] =
    typeof wanted === "string"
      ? [wanted, toIdentityCode(wanted)]
      : [wanted.description.name, agentCodeOf(wanted.id)];
  const instances = id ? await client.list({ id, include: "all" }) : await agentsNamed(client, name);
  if (instances.length > 0) return instances;
  throw new Trouble(
    `The registry shows this caller no record of ${name}.`,
    "Register it, or start it with `huangye run`. If it was there, its lease lapsed: check that heartbeats reach this " +
      "registry more often than deregisterAfter. If it is hidden, run this with its owner's token.",
  );
}

const obstacles: Record<Obstacle, (agent: Agent) => Trouble> = {
  status: ({ status }) => new Trouble(`It is ${status}.`, "Have its owner publish it."),
  discoverable: () =>
    new Trouble("Its document says discoverable: false.", "Remove that, and register it again."),
  health: ({ health }) =>
    new Trouble(
      `It has failed its health check since ${health.since}: ${health.reason}.`,
      "Make that address answer from the registry's machine, or correct the address or healthCheck. " +
        "An agent behind another name sets HUANGYE_ADVERTISE_URL.",
    ),
  groups: ({ groups }) =>
    new Trouble(
      `It is restricted to the groups ${groups.join(", ")}.`,
      "Give the caller a token in one of them.",
    ),
  labels: ({ labels }) =>
    new Trouble(
      `Its labels, ${formatLabels(labels)}, are outside this token's.`,
      "Use a token for those labels.",
    ),
};

/** The instances that this caller's lists show. */
export function checkVisibility(caller: Caller, instances: Agent[]): Agent[] {
  const hidden = instances.map((agent) => whatHides(caller, agent));
  const [obstacle] = hidden;
  if (obstacle && !hidden.includes(undefined)) throw obstacles[obstacle](instances[0] as Agent);
  return instances.filter((_, at) => !hidden[at]);
}

export function checkFilters(filters: Filters, instances: Agent[]): Agent[] {
  let passing = instances;
  for (const [name, value] of Object.entries(filters)) {
    const [{ description, labels }] = passing as [Agent];
    passing = passing.filter(compileFilters({ [name]: value }).admits);
    if (passing.length > 0) continue;
    const capabilities = description.skills.map(({ skillId }) => skillId).join(", ") || "none";
    throw new Trouble(
      `The filter ${name}=${value} leaves it out.`,
      `Capabilities and labels must match exactly, in letter case too. Its capabilities: ${capabilities}. ` +
        `Its labels: ${formatLabels(labels) || "none"}. Its version: ${description.version}.`,
    );
  }
  return passing;
}

/** Says where the request ranks it. */
export async function checkSearch(
  client: RegistryClient,
  text: string,
  filters: Filters,
  { id }: Agent,
): Promise<string> {
  const results = await client.search(text, filters);
  const rank = results.findIndex(({ agent }) => agentCodeOf(agent.id) === agentCodeOf(id));
  const result = results[rank];
  if (result)
    return `It is result ${rank + 1} of ${results.length}, with confidence ${result.confidence.toFixed(2)}.`;
  const [weak] = await client.search(text, { ...filters, id: agentCodeOf(id), minConfidence: 0 });
  throw new Trouble(
    weak
      ? `It matches only weakly (confidence ${weak.confidence.toFixed(2)}), or ${results.length} others come first.`
      : "It has nothing in common with the request.",
    "Say what it does in the words that callers use, and add requests like this one to a skill's examples.",
  );
}
