/** How many results the metrics look at. */
export const DEPTH = 5;

/** What one request needed, and what it got. */
export interface Outcome {
  relevant: string[];
  ranked: string[];
  /** The first result's confidence, or 0 if there was none. */
  topScore: number;
}

/** In percent. A metric is null where the set lacks the requests that it needs. */
export interface Metrics {
  top1: number | null;
  recallAt5: number | null;
  ndcgAt5: number | null;
  auroc: number | null;
}

export function metricsOf(outcomes: Outcome[]): Metrics {
  const answerable = outcomes.filter(({ relevant }) => relevant.length > 0);
  const unanswerable = outcomes.filter(({ relevant }) => relevant.length === 0);
  const shareBeaten = ({ topScore }: Outcome) =>
    mean(unanswerable.map((other) => (Math.sign(topScore - other.topScore) + 1) / 2));
  const percent = (measure: (outcome: Outcome) => number) =>
    answerable.length > 0 ? 100 * mean(answerable.map(measure)) : null;
  return {
    top1: percent((outcome) => hitsOf(outcome)[0] ?? 0),
    recallAt5: percent((outcome) => sum(hitsOf(outcome)) / outcome.relevant.length),
    ndcgAt5: percent(
      (outcome) => gainOf(hitsOf(outcome)) / gainOf(outcome.relevant.slice(0, DEPTH).map(() => 1)),
    ),
    auroc: unanswerable.length > 0 ? percent(shareBeaten) : null,
  };
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? 0;
}

const hitsOf = ({ ranked, relevant }: Outcome) =>
  ranked.slice(0, DEPTH).map((id) => Number(relevant.includes(id)));
const gainOf = (hits: number[]) => sum(hits.map((hit, index) => hit / Math.log2(index + 2)));
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const mean = (values: number[]) => sum(values) / values.length;
