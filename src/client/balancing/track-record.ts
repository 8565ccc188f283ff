import {
  type CircuitBreakerPolicy,
  CircuitState,
  ConsecutiveBreaker,
  circuitBreaker,
  ExponentialBackoff,
  handleWhenResult,
  isBrokenCircuitError,
  noJitterGenerator,
} from "cockatiel";
import { LRUCache } from "lru-cache";
import { Failure } from "../calling/failure.js";
import { keyOf, type Target } from "../calling/target.js";

const FAULTS_TO_OPEN = 5;
const REST = { initialDelay: 5000, maxDelay: 30_000, generator: noJitterGenerator };
const MAX_ENTRIES = 10_000;
/** How much of the longest answer time is remembered after each later answer. */
const FADING = 0.9;

/** The instance was not tried, because its circuit breaker is open. */
export class CircuitOpen extends Failure {
  constructor() {
    super("busy", "its circuit breaker is open after repeated failures", { mayHaveArrived: false });
  }
}

interface Standing {
  breaker: CircuitBreakerPolicy;
  inFlight: number;
  version: string;
  createdAt: string;
}

/** What one client has seen of the instances that it calls. */
export class TrackRecord {
  readonly #standings = new LRUCache<string, Standing>({ max: MAX_ENTRIES });
  readonly #answerTimes = new LRUCache<string, number>({ max: MAX_ENTRIES });

  readonly inFlight = (target: Target): number => this.#standings.peek(keyOf(target))?.inFlight ?? 0;

  /** The longest that this skill has lately taken to answer, at any of the agent's instances. */
  answerTime(target: Target): number {
    return this.#answerTimes.get(skillKeyOf(target)) ?? 0;
  }

  /** Makes an attempt through the instance's circuit breaker. An attempt that throws counts for nothing. */
  async attempt<T>(target: Target, attempt: () => Promise<T | Failure>): Promise<T | Failure> {
    const standing = this.#standingOf(target);
    // The breaker would make this call wait for the trial call, which a stuck instance never answers.
    if (standing.breaker.state === CircuitState.HalfOpen) return new CircuitOpen();
    const start = performance.now();
    standing.inFlight++;
    try {
      const outcome = await standing.breaker.execute(attempt);
      if (outcome instanceof Failure) return outcome;
      const time = Math.max(performance.now() - start, this.answerTime(target) * FADING);
      this.#answerTimes.set(skillKeyOf(target), time);
      return outcome;
    } catch (error) {
      if (isBrokenCircuitError(error)) return new CircuitOpen();
      throw error;
    } finally {
      standing.inFlight--;
    }
  }

  #standingOf(target: Target): Standing {
    const { createdAt, description } = target.agent;
    const known = this.#standings.get(keyOf(target));
    // An instance that was upgraded, or registered anew, does not answer for the one before it.
    if (known?.version === description.version && known.createdAt >= createdAt) return known;
    const standing = { breaker: newBreaker(), inFlight: 0, version: description.version, createdAt };
    this.#standings.set(keyOf(target), standing);
    return standing;
  }
}

function skillKeyOf({ agent, skillId }: Target): string {
  return JSON.stringify([agent.owner, agent.description.name, skillId]);
}

function newBreaker(): CircuitBreakerPolicy {
  const faults = handleWhenResult((outcome) => outcome instanceof Failure && outcome.kind === "fault");
  return circuitBreaker(faults, {
    breaker: new ConsecutiveBreaker(FAULTS_TO_OPEN),
    halfOpenAfter: new ExponentialBackoff(REST),
  });
}
