import { hash } from "node:crypto";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type { Profile } from "../profiles.js";
import type { Embedder, VectorStore } from "./embedder.js";
import { type ProfileVectors, textsToEmbed } from "./profile-vectors.js";

/** Small, so that no step holds up a request. */
const TEXTS_PER_STEP = 64;
const RETRY_MS = 5000;
/** Unused vectors are kept until there are about this many, as their agents often come back. */
const SPARE_VECTORS = 20_000;

export interface BacklogParts<T> {
  vectors: ProfileVectors<T>;
  profiles: Iterable<Profile<T>>;
  embedder: Embedder;
  store: VectorStore;
  onError(error: unknown): void;
}

/** Gives waiting profiles their vectors, from the store or else from the model. */
export class Backlog<T> {
  readonly #parts: BacklogParts<T>;
  readonly #stop = new AbortController();
  #working: Promise<void> | undefined;
  /** How many more vectors may be stored before the unused ones are looked for. */
  #room: number | undefined;

  constructor(parts: BacklogParts<T>) {
    this.#parts = parts;
    parts.vectors.onWaiting = () => {
      this.#working ??= this.#work();
    };
    parts.vectors.onWaiting();
  }

  /** Resolves once nothing waits. */
  async drained(): Promise<void> {
    while (this.#working) await this.#working;
  }

  /** The step under way ends when the embedder is closed. */
  stop(): void {
    this.#stop.abort();
  }

  async #work(): Promise<void> {
    const { signal } = this.#stop;
    do {
      await nextTurn();
      try {
        if (!signal.aborted) await this.#step();
      } catch (error) {
        if (!signal.aborted) this.#parts.onError(error);
        await sleep(RETRY_MS, undefined, { signal }).catch(() => {});
      }
    } while (this.#parts.vectors.waiting.size > 0 && !signal.aborted);
    this.#working = undefined;
  }

  async #step(): Promise<void> {
    const { vectors, embedder, store } = this.#parts;
    const profiles: Profile<T>[] = [];
    const keys = new Map<string, string>();
    for (const profile of vectors.waiting) {
      profiles.push(profile);
      for (const text of textsToEmbed(profile)) keys.set(text, this.#keyOf(text));
      if (keys.size >= TEXTS_PER_STEP || profiles.length >= TEXTS_PER_STEP) break;
    }

    const known = await store.read([...keys.values()]);
    const missing = [...keys].filter(([, key]) => !known.has(key));
    if (missing.length > 0) {
      const made = await embedder.embed(
        missing.map(([text]) => text),
        "document",
      );
      const fresh = new Map(missing.map(([, key], at) => [key, made[at] as Float32Array]));
      await store.write(fresh);
      for (const [key, vector] of fresh) known.set(key, vector);
    }
    for (const profile of profiles)
      vectors.fill(profile, (text) => known.get(keys.get(text) as string) as Float32Array);
    await this.#tidy(missing.length);
  }

  async #tidy(added: number): Promise<void> {
    const { store, profiles } = this.#parts;
    this.#room = (this.#room ?? SPARE_VECTORS - (await store.count())) - added;
    if (this.#room > 0 || this.#parts.vectors.waiting.size > 0) return;
    const used = new Set<string>();
    for (const [at, profile] of [...profiles].entries()) {
      for (const text of textsToEmbed(profile)) used.add(this.#keyOf(text));
      if (at % 200 === 0) await nextTurn();
    }
    await store.keepOnly(used);
    this.#room = SPARE_VECTORS + used.size;
  }

  #keyOf(text: string): string {
    return hash("sha256", `${this.#parts.embedder.fingerprint}\n${text}`, "base64url").slice(0, 22);
  }
}
