import { LRUCache } from "lru-cache";

const BURST_SECONDS = 2;

/** A token bucket for each caller. */
export class RateLimiter {
  readonly #perSecond: number;
  readonly #now: () => number;
  readonly #buckets = new LRUCache<string, { left: number; at: number }>({ max: 10_000 });

  constructor(perSecond: number, now: () => number = () => performance.now()) {
    this.#perSecond = perSecond;
    this.#now = now;
  }

  allows(caller: string): boolean {
    const now = this.#now();
    const capacity = this.#perSecond * BURST_SECONDS;
    let bucket = this.#buckets.get(caller);
    if (!bucket) {
      bucket = { left: capacity, at: now };
      this.#buckets.set(caller, bucket);
    }
    bucket.left = Math.min(capacity, bucket.left + ((now - bucket.at) / 1000) * this.#perSecond);
    bucket.at = now;
    if (bucket.left < 1) return false;
    bucket.left -= 1;
    return true;
  }
}
