import type { Agent } from "../registry/agent.js";
import { indexKeysOf } from "./filters.js";

export interface Entry {
  agent: Agent;
  readonly position: number;
}

/** Agents in a lasting order, all together and under each of their index keys. */
export class Listing {
  readonly #byId = new Map<string, Entry>();
  readonly #all: Entry[] = [];
  readonly #byKey = new Map<string, Entry[]>();

  /** An agent that is already here keeps its position. */
  put(agent: Agent, position: number): void {
    const known = this.#byId.get(agent.id);
    const entry = known ?? { agent, position };
    if (!known) {
      this.#byId.set(agent.id, entry);
      insert(this.#all, entry);
    }
    const oldKeys = known ? indexKeysOf(known.agent) : new Set<string>();
    entry.agent = agent;
    for (const key of indexKeysOf(agent)) if (!oldKeys.delete(key)) this.#index(key, entry);
    for (const key of oldKeys) this.#unindex(key, entry);
  }

  remove(id: string): void {
    const entry = this.#byId.get(id);
    if (!entry) return;
    this.#byId.delete(id);
    drop(this.#all, entry);
    for (const key of indexKeysOf(entry.agent)) this.#unindex(key, entry);
  }

  /** Every entry that has all the keys, among others. */
  candidatesFor(keys: string[]): readonly Entry[] {
    return keys
      .map((key) => this.#byKey.get(key) ?? [])
      .reduce((shortest, entries) => (entries.length < shortest.length ? entries : shortest), this.#all);
  }

  /** The first `limit` entries past a position that `admits` takes. All that it takes must have every key. */
  page(keys: string[], after: number, limit: number, admits: (agent: Agent) => boolean): Entry[] {
    const candidates = this.candidatesFor(keys);
    const found: Entry[] = [];
    for (let at = indexAfter(candidates, after); at < candidates.length && found.length < limit; at++) {
      const entry = candidates[at] as Entry;
      if (admits(entry.agent)) found.push(entry);
    }
    return found;
  }

  #index(key: string, entry: Entry): void {
    const entries = this.#byKey.get(key);
    if (entries) insert(entries, entry);
    else this.#byKey.set(key, [entry]);
  }

  #unindex(key: string, entry: Entry): void {
    const entries = this.#byKey.get(key) ?? [];
    drop(entries, entry);
    if (entries.length === 0) this.#byKey.delete(key);
  }
}

function insert(entries: Entry[], entry: Entry): void {
  entries.splice(indexAfter(entries, entry.position), 0, entry);
}

function drop(entries: Entry[], entry: Entry): void {
  entries.splice(entries.lastIndexOf(entry, indexAfter(entries, entry.position) - 1), 1);
}

function indexAfter(entries: readonly Entry[], position: number): number {
  let [low, high] = [0, entries.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((entries[middle] as Entry).position <= position) low = middle + 1;
    else high = middle;
  }
  return low;
}
