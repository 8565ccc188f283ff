import { agentCodeOf } from "../../description/identity-code.js";
import type { SearchResult } from "../../discovery/search-result.js";
import { instancesOf } from "../instances.js";
import { type Cache, digestOfQuery } from "./cache.js";
import { type Found, foundAt } from "./found.js";
import { LocalDirectory, type Query } from "./local-directory.js";

const MAX_SEARCHES = 100;

const codeOf = ({ agent }: SearchResult): string => agentCodeOf(agent.id);

/** The registry's last answer to this query, or else the agents of its other answers that fit. */
export async function recallSearch(cache: Cache, query: Query): Promise<Found[]> {
  const { searches } = await cache.read();
  const digest = digestOfQuery(query);
  const oldestFirst = () => searches.toReversed().flatMap(({ results }) => results.flatMap(instancesOf));
  const results =
    searches.find((search) => search.query === digest)?.results ??
    new LocalDirectory(oldestFirst()).search(query);
  return foundAt({ kind: "cache", location: cache.location }, results);
}

/** Older answers learn from this one: a changed record is updated in them, and one that has gone is dropped. */
export function rememberSearch(cache: Cache, query: Query, results: SearchResult[]): Promise<void> {
  const latest = { query: digestOfQuery(query), results };
  const current = new Map(results.map((result) => [codeOf(result), result]));
  return cache.update(({ searches }) => {
    const before = new Set(searches.find(({ query }) => query === latest.query)?.results.map(codeOf));
    const refresh = (result: SearchResult): SearchResult[] => {
      const now = current.get(codeOf(result));
      if (!now) return before.has(codeOf(result)) ? [] : [result];
      // This query's filters may have picked other instances than that one's did.
      const instances = result.instances.map((old) => now.instances.find(({ id }) => id === old.id) ?? old);
      return [{ ...result, agent: now.agent.id === result.agent.id ? now.agent : result.agent, instances }];
    };
    const older = searches
      .filter(({ query }) => query !== latest.query)
      .map((search) => ({ ...search, results: search.results.flatMap(refresh) }));
    return {
      searches: [latest, ...older].filter(({ results }) => results.length > 0).slice(0, MAX_SEARCHES),
    };
  });
}
