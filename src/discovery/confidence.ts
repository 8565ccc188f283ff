/** What is known of a request as a whole, in the units of a score. */
export interface RequestSignals {
  /** The best score of any agent in scope. */
  best: number;
  /** The score that no agent can pass: every term's whole worth. */
  ceiling: number;
  /** The part of the ceiling from terms that some agent in scope has. */
  known: number;
  profileCount: number;
}

export const DEFAULT_MIN_CONFIDENCE = 0.15;

/** Only an exact id or name is certain. */
const MAX_CONFIDENCE = 0.99;

/** Of a logistic model over `featuresOf`, fitted by `scripts/fit-confidence.js`. */
const coefficients = [1.5, 1, 1, 3, 0, 0];

/** The score must only ever raise the confidence, so that the two give one order. */
export function featuresOf(score: number, { best, ceiling, known, profileCount }: RequestSignals): number[] {
  return [
    1,
    Math.log(score),
    Math.log(score / ceiling),
    Math.log(score / best),
    known / ceiling,
    Math.log(profileCount),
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
