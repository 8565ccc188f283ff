import type { Labels } from "../../description/model.js";
import { skillOf, type Target } from "../calling/target.js";
import { compareCosts } from "./cost.js";

/** Keeps full instances in the draw, for when all are. */
const LEAST_SPARE_CAPACITY = 0.01;

export interface Circumstances {
  /** Instances with more of these labels come first. */
  prefer?: Labels;
  /** The caller's own calls that a target is still working on. */
  inFlight(target: Target): number;
  random?: () => number;
}

/** The targets in the order to try them: by rank, and within a rank by a weighted draw. */
export function inOrderOfChoice(targets: Target[], circumstances: Circumstances): Target[] {
  const open = targets.filter(({ agent }) => agent.weight > 0);
  if (open.length < 2) return open;
  const preferred = Object.entries(circumstances.prefer ?? {});
  return [...groupBy(open, (target) => rankOf(target, preferred))]
    .sort(([a], [b]) => a - b)
    .flatMap(([, equals]) => draw(equals, circumstances));
}

/** Lower is better. Health counts most, then having room, then the labels. */
function rankOf({ agent }: Target, preferred: [string, string][]): number {
  const { health, check, load = 0, labels } = agent;
  // One that awaits its first check may not listen yet.
  const doubt =
    health.status === "unhealthy" ? 2 : Number(health.status === "unknown" && check !== undefined);
  const missing = preferred.filter(([name, value]) => labels[name] !== value).length;
  return (doubt * 2 + Number(load >= 1)) * (preferred.length + 1) + missing;
}

function draw(targets: Target[], { inFlight, random = Math.random }: Circumstances): Target[] {
  const allWeight = targets.reduce((sum, { agent }) => sum + agent.weight, 0);
  const allInFlight = targets.reduce((sum, target) => sum + inFlight(target), 0);
  const tickets = targets.map((target) => {
    const { weight, load = 0 } = target.agent;
    // Only calls beyond its share count against it, or else an idle canary would draw a busy caller's traffic.
    const share = Math.ceil((allInFlight * weight) / allWeight);
    const crowding = Math.max(1, (1 + inFlight(target)) / (1 + share));
    const chance = (weight * Math.max(1 - load, LEAST_SPARE_CAPACITY)) / crowding;
    // The least of these waiting times falls to each with a probability in proportion to its chance.
    return { target, chance, wait: -Math.log(1 - random()) / chance, cost: skillOf(target)?.estimatedCost };
  });
  tickets.sort((a, b) => a.wait - b.wait);

  // Those with equal chances trade their places, so that the cheaper comes first.
  const ties = groupBy(
    tickets.filter(({ cost }) => cost),
    ({ chance }) => chance,
  );
  for (const tie of ties.values()) tie.sort((a, b) => compareCosts(a.cost ?? {}, b.cost ?? {}));
  return tickets.map((ticket) => ((ticket.cost && ties.get(ticket.chance)?.shift()) || ticket).target);
}

/** `Map.groupBy`, which Node 20 lacks. */
function groupBy<T>(items: T[], keyOf: (item: T) => number): Map<number, T[]> {
  const groups = new Map<number, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
