import type { Profile } from "../profiles.js";
import type { Blend } from "./blend.js";

/** How many slots the sign codes pick, and how many agents each signal then puts forward. */
export const shortlist = { scanned: 400, kept: 24 };

/** The profiles that one search can see. */
export interface Pool {
  isVisible(slot: number): boolean;
  /** The profile that a visible slot belongs to. */
  profileAt(slot: number): Profile<unknown>;
  /** Whether the search's filters let it through. */
  admits(profile: Profile<unknown>): boolean;
  /** All that the filters let through, if they are few and known. */
  among?: Profile<unknown>[];
  /** How many results are wanted. */
  limit: number;
}

/** The best by words and the best by meaning, whatever the filters say, and enough more that pass the filters. */
export function shortlistOf(blend: Blend, pool: Pool): Set<Profile<unknown>> {
  const { scores, probe } = blend;
  const listed = new Set(pool.among);
  const wanted = shortlist.kept + (pool.among ? 0 : pool.limit);
  const admits = (profile: Profile<unknown>) => pool.among !== undefined || pool.admits(profile);

  /** Lists the best of the slots until enough agents have passed the filters, and says whether they have. */
  function take(slots: ArrayLike<number>, scoreOf: (slot: number) => number, passed: Set<string>): boolean {
    const taken = new Set<Profile<unknown>>();
    const agents = new Set<string>();
    for (const slot of bestFirst(slots, scoreOf, 2 * wanted)) {
      const profile = pool.profileAt(slot);
      if (taken.has(profile)) continue;
      taken.add(profile);
      agents.add(profile.agentCode);
      const passes = admits(profile);
      if (passes || agents.size <= shortlist.kept) listed.add(profile);
      if (passes && passed.add(profile.agentCode).size >= wanted) return true;
    }
    return false;
  }

  take(scores.matchedSlots, (slot) => scores.bestOf(slot), new Set());
  const passed = new Set<string>();
  let isFirst = true;
  for (const batch of probe.nearest(pool.isVisible, Math.max(shortlist.scanned, wanted))) {
    // Past the first batch, only a narrow filter is still looking, and a filter is cheaper than a similarity.
    const slots = isFirst ? batch : batch.filter((slot) => pool.admits(pool.profileAt(slot)));
    if (take(slots, (slot) => blend.similarityAt(slot) ?? 0, passed)) break;
    isFirst = false;
  }
  return listed;
}

/** The slots by falling score. Only about the first `expected` are sorted before the others are asked for. */
function* bestFirst(
  slots: ArrayLike<number>,
  scoreOf: (slot: number) => number,
  expected: number,
): Generator<number> {
  type Scored = [score: number, slot: number];
  const byScore = (a: Scored, b: Scored) => b[0] - a[0] || a[1] - b[1];
  let best: Scored[] = [];
  let floor = Number.NEGATIVE_INFINITY;
  for (let at = 0; at < slots.length; at++) {
    const score = scoreOf(slots[at] as number);
    if (score <= floor || best.push([score, slots[at] as number]) < 2 * expected) continue;
    best = best.sort(byScore).slice(0, expected);
    [floor] = best[expected - 1] as Scored;
  }
  for (const [score, slot] of best.sort(byScore)) if (score > floor) yield slot;
  if (floor === Number.NEGATIVE_INFINITY) return;
  const rest = Array.from(slots).filter((slot) => scoreOf(slot) <= floor);
  yield* rest.length <= 8 * expected || rest.length === slots.length
    ? rest.sort((a, b) => scoreOf(b) - scoreOf(a) || a - b)
    : bestFirst(rest, scoreOf, 8 * expected);
}
