import { setTimeout as sleep } from "node:timers/promises";
import type { Agent } from "../../registry/agent.js";
import { unlessAborted } from "../../unless-aborted.js";
import type { Failure } from "./failure.js";
import { keyOf, type Target } from "./target.js";

/** Long enough for the news of an instance's successor to arrive. */
const PAUSE_MS = 100;
/** A call under way does not wait for a slow registry. */
export const LOOKUP_PATIENCE_MS = 1000;

export interface Plan {
  /** In the order to try them. All are one owner's, so that a failure sends the request to no stranger. */
  targets: Target[];
  /** That owner's targets as they are now. */
  refresh?: () => Promise<Target[]>;
  /** Other owners' agents that fit too. Only the caller may choose those. */
  alternatives?: Agent[];
}

export interface Miss {
  target: Target;
  failure: Failure;
}

/** The targets that a call has yet to try, and how the others failed. */
export class Candidates {
  readonly misses: Miss[] = [];
  readonly #tried = new Set<string>();
  #waiting: Target[];
  #refresh: Plan["refresh"];

  constructor({ targets, refresh }: Plan) {
    this.#waiting = [...targets];
    this.#refresh = refresh;
  }

  async next(allowed: (target: Target) => boolean): Promise<Target | undefined> {
    this.#waiting = this.#waiting.filter(allowed);
    if (this.#waiting.length === 0) this.#waiting = (await this.#secondRound()).filter(allowed);
    const target = this.#waiting.shift();
    if (target) this.#tried.add(keyOf(target));
    return target;
  }

  /**
   * Once all have failed, tries the newcomers, and those that gave no answer: what broke may only have been a
   * kept-alive connection that the agent was closing.
   */
  async #secondRound(): Promise<Target[]> {
    const refresh = this.#refresh;
    if (!refresh || this.misses.every(({ failure }) => failure.kind === "unfit")) return [];
    this.#refresh = undefined;
    const silent = this.misses
      .filter(({ failure }) => failure.kind === "fault" && failure.httpStatus === undefined)
      .map(({ target }) => target);
    await sleep(PAUSE_MS);
    const current = await unlessAborted(refresh(), AbortSignal.timeout(LOOKUP_PATIENCE_MS)).catch(
      () => silent,
    );
    const again = new Set(silent.map(keyOf));
    return [
      ...current.filter((target) => !this.#tried.has(keyOf(target))),
      ...current.filter((target) => again.has(keyOf(target))),
    ];
  }
}
