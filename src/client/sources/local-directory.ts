import { contracts, type Input } from "../../api/contracts/index.js";
import { parseInput } from "../../api/contracts/problem.js";
import { Directory } from "../../discovery/directory.js";
import { Filters } from "../../discovery/filter-schema.js";
import type { SearchResult } from "../../discovery/search-result.js";
import type { Agent } from "../../registry/agent.js";

export type Query = Input<"search">;

const EVERYTHING = { key: "local", admits: () => true };

/** Agents in this process, searched with the registry's own filters and ranking. */
export class LocalDirectory {
  readonly #directory = new Directory();

  /** Of two with one id, the later stands. */
  constructor(agents: Iterable<Agent>) {
    let position = 0;
    for (const agent of agents) this.#directory.put(agent, ++position);
  }

  search(query: Query): SearchResult[] {
    return this.#directory.search(parseInput(contracts.search.input, query), EVERYTHING);
  }

  list(filters: Filters): Agent[] {
    return this.#directory.list(parseInput(Filters, filters), EVERYTHING, { limit: Infinity }).agents;
  }
}
