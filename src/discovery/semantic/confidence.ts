import { isCovered, probabilityOf } from "../confidence.js";
import type { HybridSignals } from "./signals.js";

/** Lower than by words alone: here a wrong agent seldom gets this far, and a right one that is worded differently does. */
export const HYBRID_MIN_CONFIDENCE = 0.25;

/** Of a logistic model over `hybridFeaturesOf`, fitted by `scripts/fit-confidence.js --model`. */
const coefficients = [
  -8.239, 6.08, 5.57, 1.209, -0.732, -1.075, 1.493, 8.467, -0.953, 0.085, -0.421, -1.06, 0.897, -2.405, 0.378,
  3.081,
];

/** A wider margin says no more. */
const CLEAR_MARGIN = 0.4;

/** The score must only ever raise the confidence, so that the two give one order. */
export function hybridFeaturesOf(score: number, signals: HybridSignals): number[] {
  const { leaderScore, leaderWords, leaderExamples, leaderIsForeign, clauses } = signals;
  const size = Math.log(signals.profileCount || 1);
  const margin = Math.min(CLEAR_MARGIN, signals.margin);
  return [
    1,
    score,
    score - leaderScore,
    score >= leaderScore ? 1 : 0,
    leaderWords,
    Math.sqrt(Math.min(5, leaderExamples)),
    leaderIsForeign,
    margin,
    margin * size,
    size,
    Math.log1p(clauses),
    Math.log1p(signals.ceiling),
    Math.log1p(signals.grammar),
    // Small talk is nearly all stop words.
    signals.grammar / (signals.ceiling || 1),
    Math.log(signals.fewestHolders || 1),
    isCovered(signals) ? 1 : 0,
  ];
}

export function hybridConfidenceOf(score: number, signals: HybridSignals): number {
  return probabilityOf(hybridFeaturesOf(score, signals), coefficients);
}
