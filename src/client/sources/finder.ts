import { agentCodeOf } from "../../description/identity-code.js";
import { DEFAULT_RESULTS } from "../../discovery/directory.js";
import type { Filters } from "../../discovery/filter-schema.js";
import { hasCode, messageOf } from "../../errors.js";
import type { Agent } from "../../registry/agent.js";
import { type Connection, isOutage } from "../connection.js";
import { instancesOf } from "../instances.js";
import { type Cache, forget } from "./cache.js";
import { type Found, foundAt, type Warn } from "./found.js";
import type { Query } from "./local-directory.js";
import type { Lookups } from "./lookups.js";
import { recallSearch, rememberSearch } from "./past-searches.js";
import { answerWithin, PATIENCE_MS } from "./patience.js";
import { hasLocalCode } from "./preset-agent.js";
import type { Presets } from "./presets.js";

export interface Sources {
  registry?: Connection;
  lookups?: Lookups;
  presets?: Presets;
  cache: Cache;
  warn: Warn;
}

/** Searches both discovery paths of GB/Z 185.5, the service and the presets, as one. */
export async function find(query: Query, sources: Sources): Promise<Found[]> {
  const { registry, presets, cache, warn } = sources;
  const preset = (await presets?.search(query)) ?? [];
  if (!registry) return preset;
  try {
    const isKnown = async () => (await recallSearch(cache, query).catch(() => [])).length > 0;
    const { results } = await answerWithin(
      PATIENCE_MS,
      registry.url,
      registry.request("search", query),
      isKnown,
    );
    if (!query.include) await rememberSearch(cache, query, results);
    const registered = foundAt({ kind: "registry", location: registry.url }, results);
    return merge(query, registered, await unknownTo(registry, preset));
  } catch (error) {
    if (hasCode(error, "unauthenticated", "forbidden")) await forget(cache);
    if (!isOutage(error)) throw error;
    const found = merge(query, await recallSearch(cache, query), preset);
    // An empty list would say that nobody fits, which only the registry can know.
    if (found.length === 0) throw error;
    warn(`${messageOf(error)} Going by what is known locally.`);
    return found;
  }
}

/** The registry's instances that pass the filters or, where it has none or cannot say, the presets'. */
export async function lookUp(filters: Filters, { registry, lookups, presets }: Sources): Promise<Agent[]> {
  const preset = async () => (await presets?.list(filters)) ?? [];
  if (!registry || !lookups) return preset();
  try {
    const registered = await lookups.find(filters);
    if (registered.length > 0) return registered;
    const others = await unknownTo(
      registry,
      (await preset()).map((agent) => ({ agent })),
    );
    return others.map(({ agent }) => agent);
  } catch (error) {
    const found = isOutage(error) ? await preset() : [];
    if (found.length === 0) throw error;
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
async function unknownTo<Item extends { agent: Agent }>(
  registry: Connection,
  preset: Item[],
): Promise<Item[]> {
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
