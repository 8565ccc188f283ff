import type { Description } from "../description/model.js";
import type { Agent } from "../registry/agent.js";
import type { View } from "../registry/visibility.js";
import type { Filters } from "./filter-schema.js";
import { compileFilters } from "./filters.js";
import { Listing } from "./listing.js";
import { Matcher } from "./matcher.js";
import type { Instance, SearchResult } from "./search-result.js";
import type { Understood } from "./semantic/hybrid-evidence.js";

export const DEFAULT_RESULTS = 10;
/** It is quicker to score so many agents than to look for them among the nearest. */
const FEW = 1000;

export interface SearchRequest extends Filters {
  text: string;
  limit?: number;
  minConfidence?: number;
  explain?: boolean;
}

export interface Page {
  agents: Agent[];
  /** The position to go on from, if there is more. */
  next?: number;
}

/** Agents in memory, indexed for lists and for search. */
export class Directory {
  readonly #listing = new Listing();
  readonly matcher = new Matcher<Agent>();

  readonly #standingOf: (agent: Agent) => number;

  constructor(loadOf: (id: string) => number | undefined = () => undefined) {
    // Known to be alive comes before lightly loaded, however great the load.
    this.#standingOf = ({ id, health, ttl }) => {
      const isAlive = health.status === "healthy" || ttl !== undefined;
      return Number(isAlive) + 1 / (2 + (loadOf(id) ?? 0));
    };
  }

  put(agent: Agent, position: number): void {
    this.#listing.put(agent, position);
    this.matcher.put(agent);
  }

  remove(id: string): void {
    this.#listing.remove(id);
    this.matcher.remove(id);
  }

  list(filters: Filters, view: View, { after = -1, limit }: { after?: number; limit: number }): Page {
    const { keys, admits } = compileFilters(filters);
    // One more than asked for, so that the last page is known to be the last.
    const entries = this.#listing.page(
      keys,
      after,
      limit + 1,
      (agent) => view.admits(agent) && admits(agent),
    );
    return {
      agents: entries.slice(0, limit).map(({ agent }) => agent),
      next: entries.length > limit ? entries[limit - 1]?.position : undefined,
    };
  }

  search(request: SearchRequest, view: View, understood?: Understood): SearchResult[] {
    const { text, limit = DEFAULT_RESULTS, minConfidence, explain } = request;
    const { passes: filter, keys } = compileFilters(request);
    const candidates = understood && keys.length > 0 ? this.#listing.candidatesFor(keys) : undefined;
    const among = candidates && candidates.length <= FEW ? candidates.map(({ agent }) => agent) : undefined;
    return this.matcher
      .match(text, {
        scope: view,
        filter,
        limit,
        minConfidence,
        explain,
        understood,
        among,
        standingOf: this.#standingOf,
      })
      .map(({ item, instances, ...match }) => ({
        agent: item,
        ...match,
        instances: instances.map((instance) => instanceOf(instance, item)),
      }));
  }
}

function instanceOf({ id, description, labels, health, weight }: Agent, shown: Agent): Instance {
  const { version, endpoints } = description;
  const isReplica = id === shown.id || sharedPart(description) === sharedPart(shown.description);
  return { id, version, endpoints, labels, health, weight, ...(!isReplica && { description }) };
}

function sharedPart({ agentId, version, endpoints, accessAddress, ...rest }: Description): string {
  return JSON.stringify(rest);
}
