import type { Description } from "../description/model.js";
import type { Agent } from "../registry/agent.js";
import type { View } from "../registry/visibility.js";
import type { Filters } from "./filter-schema.js";
import { compileFilters } from "./filters.js";
import { Listing } from "./listing.js";
import { Matcher } from "./matcher.js";
import type { Instance, SearchResult } from "./search-result.js";

export const DEFAULT_RESULTS = 10;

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
  readonly #matcher = new Matcher<Agent>();

  put(agent: Agent, position: number): void {
    this.#listing.put(agent, position);
    this.#matcher.put(agent);
  }

  remove(id: string): void {
    this.#listing.remove(id);
    this.#matcher.remove(id);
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

  search(request: SearchRequest, view: View): SearchResult[] {
    const { text, limit = DEFAULT_RESULTS, minConfidence, explain } = request;
    const filter = compileFilters(request).passes;
    return this.#matcher
      .match(text, { scope: view, filter, limit, minConfidence, explain })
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
