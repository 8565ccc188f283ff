/** How many results the metrics look at. */
export const DEPTH = 5;

/** What one request needed, and what it got. */
export interface Outcome {
  relevant: string[];
  ranked: string[];
  /** The first result's confidence, or 0 if there was none. */
  topScore: number;
  /** Whether it got anything at the default threshold. */
  answered: boolean;
}

/** In percent. A metric is null where the set lacks the requests that it needs. */
export interface Metrics {
  top1: number | null;
  recallAt5: number | null;
  ndcgAt5: number | null;
  auroc: number | null;
  /** At the default threshold: the right first results that are shown, and the unanswerable requests that get nothing. */
  kept: number | null;
  refused: number | null;
}

export interface TeamMetrics {
  recall: number | null;
  precision: number | null;
  /** Of the plain ranking, cut at each team's size. */
  rankingRecall: number | null;
  /** The requests with one need that get no more than one agent. */
  oneForOne: number | null;
}

export function metricsOf(outcomes: Outcome[]): Metrics {
  const answerable = outcomes.filter(({ relevant }) => relevant.length > 0);
  const unanswerable = outcomes.filter(({ relevant }) => relevant.length === 0);
  const shareBeaten = ({ topScore }: Outcome) =>
    mean(unanswerable.map((other) => (Math.sign(topScore - other.topScore) + 1) / 2));
  const percent = (measure: (outcome: Outcome) => number) => percentOf(answerable, measure);
  const isShown = ({ answered }: Outcome) => Number(answered);
  return {
    top1: percent((outcome) => hitsOf(outcome)[0] ?? 0),
    recallAt5: percent((outcome) => sum(hitsOf(outcome)) / outcome.relevant.length),
    ndcgAt5: percent(
      (outcome) => gainOf(hitsOf(outcome)) / gainOf(outcome.relevant.slice(0, DEPTH).map(() => 1)),
    ),
    auroc: unanswerable.length > 0 ? percent(shareBeaten) : null,
    kept: percentOf(
      answerable.filter((outcome) => hitsOf(outcome)[0]),
      isShown,
    ),
    refused: percentOf(unanswerable, (outcome) => 1 - isShown(outcome)),
  };
}

export function teamMetricsOf(outcomes: (Outcome & { team: string[] })[]): TeamMetrics {
  const answerable = outcomes.filter(({ relevant }) => relevant.length > 0);
  const found = (ids: string[], { relevant }: Outcome) => ids.filter((id) => relevant.includes(id)).length;
  return {
    recall: percentOf(answerable, (one) => found(one.team, one) / one.relevant.length),
    precision: percentOf(
      answerable.filter(({ team }) => team.length > 0),
      (one) => found(one.team, one) / one.team.length,
    ),
    rankingRecall: percentOf(
      answerable,
      (one) => found(one.ranked.slice(0, one.team.length), one) / one.relevant.length,
    ),
    oneForOne: percentOf(
      answerable.filter(({ relevant }) => relevant.length === 1),
      ({ team }) => Number(team.length <= 1),
    ),
  };
}

/** The requests that got the least of what they needed, and of those, the most confident answers first. */
export function worstOf<One extends Outcome>(outcomes: One[]): One[] {
  const isMiss = (one: One) => (one.relevant.length > 0 ? !hitsOf(one)[0] : one.answered);
  return outcomes
    .filter(isMiss)
    .sort((a, b) => gainOf(hitsOf(a)) - gainOf(hitsOf(b)) || b.topScore - a.topScore);
}

function percentOf<Item>(items: Item[], measure: (item: Item) => number): number | null {
  return items.length > 0 ? 100 * mean(items.map(measure)) : null;
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? 0;
}

const hitsOf = ({ ranked, relevant }: Outcome) =>
  ranked.slice(0, DEPTH).map((id) => Number(relevant.includes(id)));
const gainOf = (hits: number[]) => sum(hits.map((hit, index) => hit / Math.log2(index + 2)));
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const mean = (values: number[]) => sum(values) / values.length;
