import type { ProbeResult } from "../../network/probes/probe.js";
import type { Health } from "../agent.js";

/** So many results in a row change an instance's health, so that a slow one does not flap. */
const FAILURES_TO_FALL = 3;
const PASSES_TO_RISE = 2;

/** The latest results that are all alike. */
export interface Streak {
  result: ProbeResult;
  length: number;
  /** When the first of them came, in ISO 8601. */
  since: string;
}

export function extendStreak(streak: Streak | undefined, result: ProbeResult, now: string): Streak {
  if (streak?.result.outcome !== result.outcome) return { result, length: 1, since: now };
  return { result, length: streak.length + 1, since: streak.since };
}

/** The health that the streak calls for, or undefined if the present one stands. */
export function verdictOn(
  health: Health,
  { result, length, since }: Streak,
  starting: boolean,
): Health | undefined {
  switch (result.outcome) {
    case "passed":
      if (health.status === "healthy" || (health.status === "unhealthy" && length < PASSES_TO_RISE))
        return undefined;
      return { status: "healthy", since };
    case "failed":
      if (health.status === "unhealthy" || length < FAILURES_TO_FALL) return undefined;
      // An agent may register before it listens.
      if (starting && health.status === "unknown") return undefined;
      return { status: "unhealthy", reason: result.reason, since };
    case "refused":
      if (health.status === "unknown" && health.reason) return undefined;
      return { status: "unknown", reason: `Not checked: ${result.reason}`, since };
  }
}
