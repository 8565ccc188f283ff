import { LRUCache } from "lru-cache";
import type { Filters } from "../../discovery/filter-schema.js";
import { hasCode, messageOf } from "../../errors.js";
import type { Agent } from "../../registry/agent.js";
import { type ConnectionOptions, isOutage } from "../connection.js";
import { RegistryClient } from "../registry-client.js";
import { backgroundFetch } from "./background-fetch.js";
import { type Cache, digestOfQuery, forget } from "./cache.js";
import type { Warn } from "./found.js";
import { Mirror } from "./mirror.js";
import { answerWithin, PATIENCE_MS } from "./patience.js";

const MAX_LOOKUPS = 100;
const SAVE_DELAY_MS = 200;

/** Answers look-ups from memory: each set of filters that was asked for lately has a watch of its own. */
export class Lookups {
  readonly #registry: RegistryClient;
  readonly #watcher: RegistryClient;
  readonly #cache: Cache;
  readonly #warn: Warn;
  readonly #mirrors = new LRUCache<string, Mirror>({ max: MAX_LOOKUPS, dispose: (mirror) => mirror.close() });
  #saveTimer: NodeJS.Timeout | undefined;

  constructor(options: ConnectionOptions, cache: Cache, warn: Warn) {
    this.#registry = new RegistryClient(options);
    this.#watcher = new RegistryClient({ ...options, fetch: options.fetch ?? backgroundFetch });
    this.#cache = cache;
    this.#warn = warn;
  }

  async find(filters: Filters): Promise<Agent[]> {
    const query = digestOfQuery(filters);
    const known = this.#mirrors.get(query);
    if (known?.agents?.length) return known.agents;
    // "Nobody" is checked with the registry, as the news of a newcomer may still be on its way.
    if (known?.agents) return this.#registry.list(filters);
    return this.#firstAnswer(query, known ?? this.#open(query, filters), filters);
  }

  async close(): Promise<void> {
    if (this.#saveTimer) await this.#save();
    this.#mirrors.clear();
  }

  async #firstAnswer(query: string, mirror: Mirror, filters: Filters): Promise<Agent[]> {
    const { url, registryTimeout } = this.#registry;
    const saved = (await this.#cache.read()).lookups.find((lookup) => lookup.query === query)?.agents;
    try {
      if (!mirror.outage)
        await answerWithin(saved?.length ? PATIENCE_MS : registryTimeout, url, mirror.firstTry);
      if (mirror.outage) throw mirror.outage;
      // Newer look-ups have pushed it out before it had its snapshot.
      const { agents } = mirror;
      if (!agents) return await this.#registry.list(filters);
      // At once, since a short-lived caller would be gone before a later save.
      await this.#save();
      return agents;
    } catch (error) {
      if (isOutage(error) && saved?.length) {
        mirror.outage ??= error;
        return saved;
      }
      // The watch may be waiting to try again, or be past the caller's limit, while the registry answers.
      if (hasCode(error, "limit_exceeded", "rate_limited") || error === mirror.outage)
        return this.#registry.list(filters);
      throw error;
    }
  }

  #open(query: string, filters: Filters): Mirror {
    const mirror = new Mirror(this.#watcher, filters, {
      onChange: () => {
        this.#saveTimer ??= setTimeout(() => this.#save(), SAVE_DELAY_MS).unref();
      },
      onOutage: (error) => this.#warn(`${messageOf(error)} Going by what is known locally.`),
      onRefusal: (error) => {
        this.#mirrors.delete(query);
        if (hasCode(error, "unauthenticated", "forbidden")) forget(this.#cache);
      },
    });
    // Whoever waits for the first try hears of its failure; nobody may be waiting any more.
    mirror.firstTry.catch(() => {});
    this.#mirrors.set(query, mirror);
    return mirror;
  }

  #save(): Promise<void> {
    clearTimeout(this.#saveTimer);
    this.#saveTimer = undefined;
    const current = [...this.#mirrors].flatMap(([query, { agents }]) => (agents ? [{ query, agents }] : []));
    return this.#cache.update(({ lookups }) => {
      const others = lookups.filter(({ query }) => !current.some((lookup) => lookup.query === query));
      return { lookups: [...current, ...others].slice(0, MAX_LOOKUPS) };
    });
  }
}
