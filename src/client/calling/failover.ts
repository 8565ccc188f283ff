import { Candidates, type Plan } from "./candidates.js";
import { Failure } from "./failure.js";
import { checkDurations, type Delivery, startTimer } from "./options.js";
import { Race, tooSlow } from "./race.js";
import { reportMisses } from "./report.js";
import type { Target } from "./target.js";

const DEFAULT_TIMEOUT_MS = 120_000;
const MAX_ATTEMPTS_AT_ONCE = 3;

export interface Errand<T> extends Pick<Delivery, "timeout" | "attemptTimeout" | "signal"> {
  /** Ends as soon as its signal is aborted: in the reason if that is a `Failure`, or else by throwing it. */
  attempt(target: Target, signal: AbortSignal): Promise<T | Failure>;
  /** Whether this target's getting the request leaves another free to get it too. */
  isRepeatable(target: Target): boolean;
  /** How long to wait for a repeatable attempt before another starts beside it; undefined for ever. */
  hedgeAfter(target: Target): number | undefined;
}

/** The first answer that one of the plan's targets gives. */
export async function deliver<T>(plan: Plan, errand: Errand<T>): Promise<T> {
  const { timeout = DEFAULT_TIMEOUT_MS, attemptTimeout, signal } = errand;
  checkDurations({ timeout, attemptTimeout });
  const candidates = new Candidates(plan);
  const race = new Race<T>();
  /** Targets that have the request, or may have had it. */
  const reached = new Set<Target>();
  let over = false;

  function end(reason: unknown): void {
    over = true;
    race.stop(reason);
  }
  const cancel = () => end(signal?.reason);
  const deadline = startTimer(timeout, () => end(tooSlow(`it did not finish within ${timeout / 1000} s`)));
  signal?.addEventListener("abort", cancel);

  // The at-most-once rule, which all that follows goes through.
  const mayRepeat = () => [...reached].every(errand.isRepeatable);
  const mayGoTo = (target: Target) => reached.size === 0 || errand.isRepeatable(target);

  try {
    for (;;) {
      const wanted = !over && race.size < MAX_ATTEMPTS_AT_ONCE && mayRepeat();
      const next = wanted ? await candidates.next(mayGoTo) : undefined;
      signal?.throwIfAborted();
      // A copy, since a second try at one target must not clear the first from `reached`.
      const target = next && !over ? { ...next } : undefined;
      if (target) {
        reached.add(target);
        race.start(target, (stop) => errand.attempt(target, stop), attemptTimeout);
      }
      if (race.size === 0) throw reportMisses(candidates.misses, plan.alternatives);

      const finish = await race.next(target && mayRepeat() ? errand.hedgeAfter(target) : undefined);
      if (!finish) continue;
      const { outcome } = finish;
      if (!(outcome instanceof Failure)) return outcome;
      candidates.misses.push({ target: finish.target, failure: outcome });
      if (!outcome.mayHaveArrived) reached.delete(finish.target);
      if (outcome.kind === "refusal") over = true;
    }
  } finally {
    clearTimeout(deadline);
    signal?.removeEventListener("abort", cancel);
    if (race.size > 0) race.stop(new Error("The call is over."));
  }
}
