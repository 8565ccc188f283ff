import { contracts, type Input } from "../../api/contracts/index.js";
import { parseInput } from "../../api/contracts/problem.js";
import { Directory } from "../../discovery/directory.js";
import type { SearchResult } from "../../discovery/search-result.js";
import type { Agent } from "../../registry/agent.js";

export type Query = Input<"search">;

/** Agents in this process, searched with the registry's own filters and ranking. */
export class LocalDirectory {
  readonly #directory = new Directory();

  constructor(agents: Iterable<Agent>) {
    let position = 0;
    for (const agent of agents) this.#directory.put(agent, ++position);
  }

  search(query: Query): SearchResult[] {
    return this.#directory.search(parseInput(contracts.search.input, query), {
      key: "local",
      admits: () => true,
    });
  }
}
