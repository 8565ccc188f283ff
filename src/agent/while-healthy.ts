import { setTimeout as sleep } from "node:timers/promises";
import { HuangyeError, messageOf } from "../errors.js";
import type { Probe } from "../network/probes/probe.js";
import type { Health } from "../registry/agent.js";
import { defaultProbeSettings } from "../registry/health/settings.js";
import { extendStreak, type Streak, verdictOn } from "../registry/health/verdict.js";
import { unlessAborted } from "../unless-aborted.js";
import type { Presence } from "./announce.js";

const STARTING_INTERVAL_MS = 200;

export interface Vigil {
  probe: Probe;
  /** Milliseconds between checks, once the agent has been up. */
  interval: number;
  /** Called each time that the agent has become healthy. */
  announce(): Promise<Presence>;
  note(message: string): void;
}

/**
 * Keeps an agent announced while it is healthy, by the registry's own thresholds. It has left by the time it
 * resolves, and says whether the agent was ever announced. It throws only before that: later it tries again.
 */
export async function announceWhileHealthy(vigil: Vigil, signal: AbortSignal): Promise<boolean> {
  let presence: Presence | undefined;
  let wasAnnounced = false;
  let lastFailure = "";
  for await (const health of healthOf(vigil, signal)) {
    if (health.status === "healthy" && !presence) {
      try {
        presence = await vigil.announce();
        wasAnnounced = true;
        lastFailure = "";
      } catch (error) {
        if (!wasAnnounced) throw error;
        if (messageOf(error) !== lastFailure) vigil.note(`Cannot announce it again yet: ${messageOf(error)}`);
        lastFailure = messageOf(error);
      }
    } else if (health.status === "unhealthy" && presence) {
      await presence.close();
      presence = undefined;
      vigil.note(`Withdrawn while it is unhealthy: ${health.reason}`);
    }
  }
  await presence?.close();
  return wasAnnounced;
}

/** The health after each check, until the signal, for which no check is waited out. */
async function* healthOf({ probe, interval }: Vigil, signal: AbortSignal): AsyncGenerator<Health> {
  let health: Health = { status: "unknown" };
  let streak: Streak | undefined;
  while (!signal.aborted) {
    const result = await unlessAborted(probe(defaultProbeSettings.timeout * 1000), signal).catch((error) =>
      signal.aborted ? undefined : Promise.reject(error),
    );
    if (!result) return;
    if (result.outcome === "refused" && health.status === "unknown") {
      throw new HuangyeError("address_refused", `Cannot check ${result.reason}.`);
    }
    const outcome = result.outcome === "refused" ? { ...result, outcome: "failed" as const } : result;
    streak = extendStreak(streak, outcome, new Date().toISOString());
    health = verdictOn(health, streak, true) ?? health;
    yield health;
    const delay = health.status === "unknown" ? STARTING_INTERVAL_MS : interval;
    await sleep(delay, undefined, { signal }).catch(() => {});
  }
}
