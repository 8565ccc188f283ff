import type { Reasons } from "./lexical/reasons.js";

/** How well each profile fits one request, by words alone or by words and meaning. Profiles go by their first slot. */
export interface Evidence {
  /** The profiles worth a look. */
  readonly matchedSlots: ArrayLike<number>;
  /** A matched profile's score with its best skill. */
  bestOf(first: number): number;
  /** A profile's score with one of its skills, or with none. 0 means that nothing speaks for it. */
  of(first: number, skillIndex: number | undefined): number;
  /** The estimated probability that an agent with this score fits. It never falls as the score rises. */
  confidenceOf(score: number): number;
  /** The default threshold. */
  readonly minConfidence: number;
  reasonsFor(first: number, skillIndex: number | undefined): Reasons;
  /** What each signal gave, and what is known of the request as a whole. */
  explain(first: number, skillIndex: number | undefined): Record<string, number>;
}
