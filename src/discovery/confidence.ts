/** What is known of a request as a whole, in the units of a score. */
export interface RequestSignals {
  /** The best score of any agent in scope. */
  best: number;
  /** The score that no agent can pass: every term's whole worth. */
  ceiling: number;
  /** The part of the ceiling that comes from stop words. */
  grammar: number;
  /** How much of that some agent in scope has, as cards with examples do. It lifts scores and shows little. */
  knownGrammar: number;
  /** The part of the ceiling from whole content words that some agent has, as opposed to stray characters. */
  knownWords: number;
  /** How many have the rarest of those words. Where many agents do one job, its words are common but still apt. */
  fewestHolders: number;
  /** The most of the ceiling that any one skill, with its agent, has the terms for. Stop words do not count. */
  covered: number;
  profileCount: number;
}

export function noSignals(): RequestSignals {
  return {
    best: 0,
    ceiling: 0,
    grammar: 0,
    knownGrammar: 0,
    knownWords: 0,
    fewestHolders: 0,
    covered: 0,
    profileCount: 0,
  };
}

/** The default threshold when matching by words alone. */
export const DEFAULT_MIN_CONFIDENCE = 0.3;

/** Only an exact id or name is certain. */
const MAX_CONFIDENCE = 0.99;

/** Of a logistic model over `featuresOf`, fitted by `scripts/fit-confidence.js`. */
const coefficients = [1.926, 2.513, 5.13, -1.548, -0.449, 0.894, -0.64, 0.536, 0.604, 0.244, 7.031];

/** The score must only ever raise the confidence, so that the two give one order. */
export function featuresOf(score: number, signals: RequestSignals): number[] {
  const { best, ceiling, grammar, knownGrammar, knownWords, fewestHolders, covered, profileCount } = signals;
  return [
    1,
    Math.log(score),
    Math.log(score / best),
    Math.log(ceiling),
    Math.log(profileCount),
    Math.log1p(grammar),
    Math.log1p(knownGrammar),
    Math.log1p(knownWords),
    Math.log(fewestHolders || 1),
    Math.log1p(covered),
    // A card has the whole request, as with a keyword: then even a low score is no accident.
    isCovered(signals) ? 1 : 0,
  ];
}

/** Whether some card has the whole request, as with a keyword. */
export function isCovered({ covered, ceiling }: RequestSignals): boolean {
  return covered > 0.999 * ceiling;
}

/**
 * Scales the fitted probability. A match on stray characters alone, as 成 is between 成绩 and 成员, can name no
 * word for its reason, so it stays under the default threshold.
 */
export function credibilityOf(signals: RequestSignals): number {
  const isStray = signals.knownWords === 0 && signals.knownGrammar === 0 && !isCovered(signals);
  return isStray ? DEFAULT_MIN_CONFIDENCE : 1;
}

export function probabilityOf(features: number[], weights: number[]): number {
  const logOdds = features.reduce((sum, feature, index) => sum + feature * (weights[index] as number), 0);
  return MAX_CONFIDENCE / (1 + Math.exp(-logOdds));
}

/** The estimated probability that an agent with this score fits the request. */
export function confidenceOf(score: number, signals: RequestSignals): number {
  return credibilityOf(signals) * probabilityOf(featuresOf(score, signals), coefficients);
}
