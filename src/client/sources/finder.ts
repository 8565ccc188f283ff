import { agentCodeOf } from "../../description/identity-code.js";
import { DEFAULT_RESULTS } from "../../discovery/directory.js";
import { hasCode, messageOf } from "../../errors.js";
import type { Agent } from "../../registry/agent.js";
import { type Connection, isOutage } from "../connection.js";
import { instancesOf } from "../instances.js";
import { type Found, foundAt, type Warn } from "./found.js";
import type { Query } from "./local-directory.js";
import { hasLocalCode } from "./preset-agent.js";
import type { Presets } from "./presets.js";
import type { ResultCache } from "./result-cache.js";

export interface Sources {
  registry?: Connection;
  presets?: Presets;
  cache?: ResultCache;
  warn: Warn;
}

/** Searches both discovery paths of GB/Z 185.5, the service and the presets, as one. */
export async function find(query: Query, sources: Sources): Promise<Found[]> {
  const { registry, presets, cache, warn } = sources;
  const preset = (await presets?.search(query)) ?? [];
  if (!registry) return preset;
  try {
    const { results } = await registry.request("search", query);
    if (!query.include) await cache?.remember(query, results);
    const registered = foundAt({ kind: "registry", location: registry.url }, results);
    return merge(query, registered, await unknownTo(registry, preset));
  } catch (error) {
    if (hasCode(error, "unauthenticated", "forbidden")) await cache?.forget();
    if (!isOutage(error)) throw error;
    const found = merge(query, (await cache?.search(query)) ?? [], preset);
    // An empty list would say that nobody fits, which only the registry can know.
    if (found.length === 0) throw error;
    warn(`${messageOf(error)} Going by what is known locally.`);
    return found;
  }
}

function merge({ limit = DEFAULT_RESULTS }: Query, registered: Found[], preset: Found[]): Found[] {
  if (preset.length === 0) return registered;
  const records = registered.flatMap(instancesOf);
  const others = preset.filter(({ agent }) => !records.some((record) => isSameAgent(agent, record)));
  return [...registered, ...others].sort((a, b) => b.confidence - a.confidence).slice(0, limit);
}

/** The registry's record stands even where it does not match: a preset may be an outdated copy. */
async function unknownTo(registry: Connection, preset: Found[]): Promise<Found[]> {
  const known = await Promise.all(
    preset.map(async ({ agent }) => {
      const filter = hasLocalCode(agent) ? { name: agent.description.name } : { id: agentCodeOf(agent.id) };
      const { agents } = await registry.request("listAgents", { ...filter, include: "all" });
      return agents.some((record) => isSameAgent(agent, record));
    }),
  );
  return preset.filter((_, index) => !known[index]);
}

/** Anyone can take a name, so without an identity code it takes the name and the address. */
function isSameAgent(preset: Agent, record: Agent): boolean {
  if (!hasLocalCode(preset)) return agentCodeOf(preset.id) === agentCodeOf(record.id);
  const originOf = ({ description: { accessAddress = "" } }: Agent) => URL.parse(accessAddress)?.origin;
  return preset.description.name === record.description.name && originOf(preset) === originOf(record);
}
