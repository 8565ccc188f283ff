import { Failure } from "./failure.js";
import { startTimer } from "./options.js";
import type { Target } from "./target.js";

export interface Finish<T> {
  target: Target;
  outcome: T | Failure;
}

export function tooSlow(reason: string): Failure {
  return new Failure("fault", reason, { mayHaveArrived: true });
}

/** The attempts of one call that are under way. An attempt that is stopped with a `Failure` ends in that failure. */
export class Race<T> {
  /** In the order of their start. */
  readonly #running = new Map<AbortController, Promise<Finish<T> & { runner: AbortController }>>();

  get size(): number {
    return this.#running.size;
  }

  start(target: Target, attempt: (signal: AbortSignal) => Promise<T | Failure>, limit?: number): void {
    const runner = new AbortController();
    const timer =
      limit && startTimer(limit, () => runner.abort(tooSlow(`no answer within ${limit / 1000} s`)));
    const finish = attempt(runner.signal)
      .finally(() => clearTimeout(timer))
      .then((outcome) => ({ target, outcome, runner }));
    // A stopped attempt rejects, when nobody waits for it any more.
    finish.catch(() => {});
    this.#running.set(runner, finish);
  }

  /** The next attempt to end, or nothing if none does within the time. */
  async next(patience?: number): Promise<Finish<T> | undefined> {
    let timer: NodeJS.Timeout | undefined;
    const timeUp = new Promise<undefined>((resolve) => {
      if (patience !== undefined) timer = startTimer(patience, () => resolve(undefined));
    });
    const finish = await Promise.race([...this.#running.values(), timeUp]).finally(() => clearTimeout(timer));
    if (!finish) return undefined;
    if (!(finish.outcome instanceof Failure)) this.#stopThoseBefore(finish.runner);
    this.#running.delete(finish.runner);
    return finish;
  }

  stop(reason: unknown): void {
    for (const runner of this.#running.keys()) runner.abort(reason);
  }

  /** To lose with a head start is a fault: that is how a stuck instance's breaker comes to open. */
  #stopThoseBefore(winner: AbortController): void {
    for (const runner of this.#running.keys()) {
      if (runner === winner) return;
      runner.abort(tooSlow("a later attempt answered first"));
    }
  }
}
