import { ExponentialBackoff, halfJitterGenerator, type IBackoff } from "cockatiel";
import { isOutage } from "../client/connection.js";
import type { Warn } from "../client/sources/found.js";
import { HuangyeError, hasCode, messageOf } from "../errors.js";
import { Load } from "../registry/agent.js";
import { within } from "../within.js";
import type { Enrolment } from "./enrolment.js";

const LONGEST_PATIENCE_MS = 5000;
const FIRST_RETRY_MS = 250;
const LEAVE_MS = 3000;

export interface LeaseOptions {
  /** Milliseconds between heartbeats. */
  interval: number;
  load?: () => number;
  warn: Warn;
}

const isRefusal = (error: unknown) =>
  error instanceof HuangyeError && !isOutage(error) && !hasCode(error, "rate_limited");

/** Keeps an instance registered with the first of its registries that answers. */
export class Lease {
  id: string | undefined;
  readonly #enrolments: Enrolment[];
  readonly #options: LeaseOptions;
  #backoff: IBackoff<unknown> | undefined;
  #timer: NodeJS.Timeout | undefined;
  #lastWarning = "";
  #closed = false;

  constructor(enrolments: Enrolment[], options: LeaseOptions) {
    this.#enrolments = enrolments;
    this.#options = options;
  }

  /** Resolves after the first round, even if no registry answered. Only here is a refusal thrown. */
  async open(): Promise<void> {
    this.#planNextRound(performance.now(), await this.#round());
  }

  /** Never rejects: a record that cannot be removed goes when its lease lapses. */
  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#timer);
    const leaving = this.#enrolments.map((enrolment) =>
      enrolment.end().catch((error) => this.#warn(`Could not leave the registry: ${messageOf(error)}`)),
    );
    await within(LEAVE_MS, Promise.all(leaving));
  }

  /** Tries the registries in order, so it returns to the first when that is back. No failures means success. */
  async #round(): Promise<unknown[]> {
    // Even if all of them hang, the round ends well inside the interval.
    const patience = Math.min(this.#options.interval / (this.#enrolments.length + 2), LONGEST_PATIENCE_MS);
    const isFirst = this.#timer === undefined;
    const failures: unknown[] = [];
    for (const enrolment of this.#enrolments) {
      if (this.#closed) break;
      try {
        const renewal = enrolment.renew(this.#load()).then((id) => (this.id = id ?? this.id));
        // A process that has just started is slow, and has no lease to lose yet.
        if (await within(isFirst ? LONGEST_PATIENCE_MS : patience, renewal)) return [];
        throw new HuangyeError("registry_unreachable", `${enrolment.url} did not answer in time.`);
      } catch (error) {
        if (isFirst && isRefusal(error)) throw error;
        failures.push(error);
      }
    }
    return failures;
  }

  #planNextRound(startedAt: number, failures: unknown[]): void {
    if (this.#closed) return;
    const { interval } = this.#options;
    if (failures.length > 0) {
      this.#warn(`${failures.map(messageOf).join(" ")} Trying again until it works.`);
      this.#backoff = this.#backoff?.next(undefined) ?? firstBackoff(interval);
    } else {
      this.#lastWarning = "";
      this.#backoff = undefined;
    }
    const delay = (this.#backoff?.duration ?? interval) - (performance.now() - startedAt);
    this.#timer = setTimeout(
      async () => this.#planNextRound(performance.now(), await this.#round()),
      Math.max(delay, 0),
    );
  }

  /** A faulty figure must not cost the lease. */
  #load(): number | undefined {
    try {
      return Load.safeParse(this.#options.load?.()).data;
    } catch {
      return undefined;
    }
  }

  #warn(message: string): void {
    if (message !== this.#lastWarning) this.#options.warn(message);
    this.#lastWarning = message;
  }
}

function firstBackoff(maxDelay: number): IBackoff<unknown> {
  return new ExponentialBackoff({
    generator: halfJitterGenerator,
    initialDelay: FIRST_RETRY_MS,
    maxDelay,
  }).next();
}
