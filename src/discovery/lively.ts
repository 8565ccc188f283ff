import type { AgentHits } from "./leaders.js";

/** Scores this close to each other differ by chance. */
const EQUAL_WITHIN = 0.03;

/** So many results past the limit may still be as good as the last one in it. */
export const CONTENDERS = 8;

/**
 * Among equally fitting agents, puts those of higher standing first. Each place keeps its confidence, so that
 * confidence still never rises down the list.
 */
export function livelyFirst<T>(ranked: AgentHits<T>[], standingOf: (item: T) => number): AgentHits<T>[] {
  const standing = (hits: AgentHits<T>) =>
    hits.reduce((best, { item }) => Math.max(best, standingOf(item)), -Infinity);
  const ordered: AgentHits<T>[] = [];
  while (ordered.length < ranked.length) {
    const [leader] = ranked[ordered.length] as AgentHits<T>;
    let end = ordered.length + 1;
    const isEqual = (hits?: AgentHits<T>) =>
      hits && hits[0].exactly === leader.exactly && hits[0].score >= leader.score * (1 - EQUAL_WITHIN);
    while (isEqual(ranked[end])) end++;
    const equals = ranked.slice(ordered.length, end);
    for (const [place, [first, ...others]] of equals
      .toSorted((a, b) => standing(b) - standing(a))
      .entries()) {
      ordered.push([{ ...first, confidence: (equals[place] as AgentHits<T>)[0].confidence }, ...others]);
    }
  }
  return ordered;
}
