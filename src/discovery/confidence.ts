/** What is known of a request as a whole, in the units of a score. */
export interface RequestSignals {
  /** The best score of any agent in scope. */
  best: number;
  /** The score that no agent can pass: every term's whole worth. */
  ceiling: number;
  /** The part of the ceiling from terms that some agent in scope has. */
  known: number;
  /** The part of the ceiling from content words, and how much of that is known. */
  content: number;
  knownContent: number;
  /** The most of the ceiling that any one skill, with its agent, has the terms for. Stop words do not count. */
  covered: number;
  profileCount: number;
}

export function noSignals(): RequestSignals {
  return { best: 0, ceiling: 0, known: 0, content: 0, knownContent: 0, covered: 0, profileCount: 0 };
}

export const DEFAULT_MIN_CONFIDENCE = 0.3;

/** Only an exact id or name is certain. */
const MAX_CONFIDENCE = 0.99;

/** Of a logistic model over `featuresOf`, fitted by `scripts/fit-confidence.js`. */
const coefficients = [2.802, 2.966, 5.033, -1.017, -0.17, -8.453, 4.025, 10.6];

/** The score must only ever raise the confidence, so that the two give one order. */
export function featuresOf(score: number, signals: RequestSignals): number[] {
  const { best, ceiling, known, content, knownContent, covered, profileCount } = signals;
  return [
    1,
    Math.log(score),
    Math.log(score / best),
    Math.log(ceiling),
    Math.log(profileCount),
    known / ceiling,
    (knownContent + 0.5) / (content + 1),
    // Near 1 only for a request that a card spells out, as with a keyword: then even a low score is no accident.
    (covered / ceiling) ** 4,
  ];
}

export function probabilityOf(features: number[], weights: number[]): number {
  const logOdds = features.reduce((sum, feature, index) => sum + feature * (weights[index] as number), 0);
  return MAX_CONFIDENCE / (1 + Math.exp(-logOdds));
}

/** The estimated probability that an agent with this score fits the request. */
export function confidenceOf(score: number, signals: RequestSignals): number {
  return probabilityOf(featuresOf(score, signals), coefficients);
}
