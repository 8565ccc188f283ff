// Usage: npm run build && node scripts/fit-confidence.js [--model] [SETS]
// Fits the coefficients of src/discovery/confidence.ts, or with --model of semantic/confidence.ts, on catalogues
// of several sizes drawn from each set,
// and shows how each set fares at the default threshold, under those and under ones fitted without it.

import { agentCodeOf } from "../dist/description/identity-code.js";
import {
  credibilityOf,
  DEFAULT_MIN_CONFIDENCE,
  featuresOf,
  probabilityOf,
} from "../dist/discovery/confidence.js";
import { HYBRID_MIN_CONFIDENCE, hybridFeaturesOf } from "../dist/discovery/semantic/confidence.js";
import { crossLanguageSets, everydaySets } from "../test/discovery/cards.js";
import { keywordSetFrom } from "./fitting/keywords.js";
import { fitLogistic } from "./fitting/logistic.js";
import { readByModel } from "./fitting/model.js";
import { searchOver, setsToFit, shuffled, withModel } from "./fitting/sets.js";

const SIZES = [1, 3, 30, 1000, Number.POSITIVE_INFINITY];
const REQUESTS_PER_SIZE = 1500;
const COPIES = 100;

/** Requests put to one random catalogue. A part of one gets as many that it cannot answer as that it can. */
function trialsOn(set, size, seed) {
  const cards = shuffled(set.agents, seed).slice(0, size);
  const ids = new Set(cards.map(({ agentId }) => agentId));
  const isAnswerable = ({ relevant }) => relevant.some((id) => ids.has(id));
  const answerable = set.queries.filter(isAnswerable);
  if (answerable.length === 0) return [];
  const others = set.queries.filter((query) => !isAnswerable(query));
  const asked =
    cards.length < set.agents.length ? shuffled(others, seed).slice(0, answerable.length) : others;
  const search = searchOver(cards, model);
  return [...answerable, ...asked].map((query) => ({
    isAnswerable: isAnswerable(query),
    results: search(query.text).map(({ item, explanation, confidence }) => ({
      isExact: confidence === 1,
      credibility: withModel ? 1 : credibilityOf(explanation),
      features: (withModel ? hybridFeaturesOf : featuresOf)(explanation.score, explanation),
      fits: query.relevant.includes(item.id),
    })),
  }));
}

function groupsOf(set) {
  return SIZES.filter((size) => size < set.agents.length || size === Number.POSITIVE_INFINITY).map((size) => {
    const trials = trialsOn(set, size, 0);
    for (let seed = 1; size < set.agents.length && trials.length < REQUESTS_PER_SIZE; seed++) {
      trials.push(...trialsOn(set, size, seed));
    }
    return { set: set.name, agents: Math.min(size, set.agents.length), trials };
  });
}

/** In the sets one agent does each job, but in a large registry many do. */
function crowdedGroupOf({ name, agents, queries }) {
  const copiesOf = (id) => Array.from({ length: COPIES }, (_, copy) => `${agentCodeOf(id)}X${copy}.1`);
  const crowded = {
    agents: agents.flatMap((card) => copiesOf(card.agentId).map((agentId) => ({ ...card, agentId }))),
    queries: queries.map(({ text, relevant }) => ({ text, relevant: relevant.flatMap(copiesOf) })),
  };
  // The results after the first are its copies, and would count it five times.
  const trials = trialsOn(crowded, crowded.agents.length, 0).map((trial) => ({
    ...trial,
    results: trial.results.slice(0, 1),
  }));
  return { set: name, agents: crowded.agents.length, trials };
}

/** Each group weighs the same, however many requests it has. */
function fit(groups) {
  const rowsOf = ({ trials }) =>
    trials.flatMap(({ results }) =>
      results.filter(({ isExact }) => !isExact).map((result) => ({ ...result, weight: 1 / trials.length })),
    );
  return fitLogistic(groups.flatMap(rowsOf));
}

function report({ set, agents, trials }, coefficients) {
  const firsts = trials.map(({ isAnswerable, results: [first] }) => ({
    isAnswerable,
    fits: first?.fits ?? false,
    confidence: first
      ? first.isExact
        ? 1
        : first.credibility * probabilityOf(first.features, coefficients)
      : 0,
  }));
  const isShown = ({ confidence }) =>
    confidence >= (withModel ? HYBRID_MIN_CONFIDENCE : DEFAULT_MIN_CONFIDENCE);
  const percent = (items, test) =>
    items.length ? Math.round((100 * items.filter(test).length) / items.length) : null;
  const excessByTenth = Array(11).fill(0);
  for (const { confidence, fits } of firsts)
    excessByTenth[Math.floor(confidence * 10)] += confidence - Number(fits);
  return {
    set,
    agents,
    "right firsts kept %": percent(
      firsts.filter(({ fits }) => fits),
      isShown,
    ),
    "unanswerable refused %": percent(
      firsts.filter(({ isAnswerable }) => !isAnswerable),
      (first) => !isShown(first),
    ),
    "calibration error": Number(
      (excessByTenth.reduce((sum, excess) => sum + Math.abs(excess), 0) / firsts.length).toFixed(2),
    ),
  };
}

const sets = await setsToFit();
// The two largest catalogues are one in each language.
const largest = sets.toSorted((a, b) => b.agents.length - a.agents.length).slice(0, 2);
const labelled = [...sets, ...largest.map(keywordSetFrom)];
const everyday = [...everydaySets(), ...(withModel ? crossLanguageSets() : [])];
const model = withModel ? await readByModel([...labelled, ...everyday]) : undefined;
const groupsBySet = [
  ...labelled.map(groupsOf),
  // These share their requests, so they are left out together.
  everyday.flatMap((set) => [...groupsOf(set), crowdedGroupOf(set)]),
];
const fitted = fit(groupsBySet.flat());
console.log(
  "coefficients:",
  fitted.map((value) => Number(value.toFixed(3))),
);
console.table(groupsBySet.flat().map((group) => report(group, fitted)));
console.log("With each set left out of the fitting:");
console.table(
  groupsBySet.flatMap((groups) => {
    const coefficients = fit(groupsBySet.filter((others) => others !== groups).flat());
    return groups.map((group) => report(group, coefficients));
  }),
);
