import { hash, randomUUID } from "node:crypto";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { z } from "zod";
import { agentCodeOf } from "../../description/identity-code.js";
import { SearchResult } from "../../discovery/search-result.js";
import { messageOf } from "../../errors.js";
import type { Agent } from "../../registry/agent.js";
import { instancesOf } from "../instances.js";
import { type Found, foundAt, type Warn } from "./found.js";
import { LocalDirectory, type Query } from "./local-directory.js";

const MAX_SEARCHES = 100;

const Search = z.object({ asker: z.string(), query: z.string(), results: z.array(SearchResult) });
type Search = z.infer<typeof Search>;

/** The newest search first. */
const CacheFile = z.object({ huangyeCache: z.literal(1), searches: z.array(Search) });

const digestOf = (value: unknown) => hash("sha256", JSON.stringify(value), "base64url");
const digestOfQuery = (query: Query) =>
  digestOf(
    Object.entries(query)
      .filter(([, value]) => value !== undefined)
      .sort(([a], [b]) => a.localeCompare(b)),
  );
const codeOf = ({ agent }: SearchResult) => agentCodeOf(agent.id);

/** Each instance once, as it was last seen. */
function agentsIn(searches: Search[]): Iterable<Agent> {
  const agents = searches.toReversed().flatMap(({ results }) => results.flatMap(instancesOf));
  return new Map(agents.map((agent) => [agent.id, agent])).values();
}

/** What a registry answered earlier, in a file, for the time when it is down. It never fails a search. */
export class ResultCache {
  readonly #file: string;
  /** Stands for the registry and the token, since each token may see other agents. */
  readonly #asker: string;
  readonly #warn: Warn;
  #writing = Promise.resolve();

  constructor(file: string, { url, token }: { url: string; token: string | undefined }, warn: Warn) {
    this.#file = file;
    this.#asker = digestOf([url, token || null]);
    this.#warn = warn;
  }

  /** The registry's last answer to this query, or else the agents of its other answers that fit. */
  async search(query: Query): Promise<Found[]> {
    const all = await this.#read().catch((error) => this.#report(error));
    const searches = all?.filter(({ asker }) => asker === this.#asker) ?? [];
    const digest = digestOfQuery(query);
    const results =
      searches.find((search) => search.query === digest)?.results ??
      new LocalDirectory(agentsIn(searches)).search(query);
    return foundAt({ kind: "cache", location: this.#file }, results);
  }

  /** Older answers learn from this one: a changed record is updated in them, and one that has gone is dropped. */
  remember(query: Query, results: SearchResult[]): Promise<void> {
    const latest = { asker: this.#asker, query: digestOfQuery(query), results };
    const isRepeat = ({ asker, query }: Search) => asker === latest.asker && query === latest.query;
    const current = new Map(results.map((result) => [codeOf(result), result]));
    return this.#update((searches) => {
      const before = new Set(searches.find(isRepeat)?.results.map(codeOf));
      const refresh = (result: SearchResult): SearchResult[] => {
        const now = current.get(codeOf(result));
        if (!now) return before.has(codeOf(result)) ? [] : [result];
        // This query's filters may have picked other instances than that one's did.
        const instances = result.instances.map((old) => now.instances.find(({ id }) => id === old.id) ?? old);
        return [{ ...result, agent: now.agent.id === result.agent.id ? now.agent : result.agent, instances }];
      };
      const older = searches
        .filter((search) => !isRepeat(search))
        .map((search) =>
          search.asker === this.#asker ? { ...search, results: search.results.flatMap(refresh) } : search,
        );
      return [latest, ...older].filter((search) => search.results.length > 0).slice(0, MAX_SEARCHES);
    });
  }

  forget(): Promise<void> {
    return this.#update((searches) => searches.filter(({ asker }) => asker !== this.#asker));
  }

  #update(change: (searches: Search[]) => Search[]): Promise<void> {
    this.#writing = this.#writing
      .then(async () => this.#write(change(await this.#read())))
      .catch((error) => this.#report(error));
    return this.#writing;
  }

  /** Throws on a file that is no cache, so that a mistyped path overwrites nothing. */
  async #read(): Promise<Search[]> {
    const text = await readFile(this.#file, "utf8").catch((error) => {
      if (error.code !== "ENOENT") throw error;
      return "";
    });
    if (!text) return [];
    if (!text.startsWith('{"huangyeCache":')) throw new Error("it holds something else");
    try {
      return CacheFile.parse(JSON.parse(text)).searches;
    } catch {
      return []; // damaged, or another version's
    }
  }

  async #write(searches: Search[]): Promise<void> {
    await mkdir(dirname(this.#file), { recursive: true, mode: 0o700 });
    const draft = `${this.#file}.${randomUUID()}.tmp`;
    try {
      await writeFile(draft, JSON.stringify({ huangyeCache: 1, searches }), { mode: 0o600 });
      await rename(draft, this.#file);
    } finally {
      await rm(draft, { force: true });
    }
  }

  #report(error: unknown): undefined {
    this.#warn(`Cannot use ${this.#file} as a cache: ${messageOf(error)}`);
  }
}
