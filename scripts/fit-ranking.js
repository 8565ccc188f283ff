// Usage: npm run build && node scripts/fit-ranking.js [--model] [SETS]
// Climbs from src/discovery/lexical/parameters.ts, or with --model from semantic/parameters.ts, one parameter at
// a time, to the best mean nDCG@5. Then it climbs again without each set, and shows what that set would have got.
import { metricsOf } from "../dist/cli/eval/metrics.js";
import { parameters as lexical } from "../dist/discovery/lexical/parameters.js";
import { fusion } from "../dist/discovery/semantic/parameters.js";
import { readByModel } from "./fitting/model.js";
import { searchOver, setsToFit, withModel } from "./fitting/sets.js";

const STEPS = [0.7, 1.4];
/** A smaller gain is noise: on the small sets one request is worth about as much. */
const MIN_GAIN = 0.08;

const sets = await setsToFit();
const model = withModel ? await readByModel(sets) : undefined;
const parameters = withModel ? fusion : lexical;
const start = { ...parameters };
const measured = new Map();

function ndcgOf(set, candidate) {
  const key = JSON.stringify([set.name, candidate]);
  if (!measured.has(key)) {
    Object.assign(parameters, candidate);
    const search = searchOver(set.agents, model);
    const outcomes = set.queries
      .filter(({ relevant }) => relevant.length > 0)
      .map(({ text, relevant }) => ({
        relevant,
        ranked: search(text, { explain: false }).map(({ item }) => item.id),
      }));
    measured.set(key, metricsOf(outcomes).ndcgAt5);
  }
  return measured.get(key);
}

function climb(training) {
  const meanOf = (candidate) =>
    training.reduce((sum, set) => sum + ndcgOf(set, candidate), 0) / training.length;
  let best = start;
  for (let previous; previous !== best; ) {
    previous = best;
    for (const name of Object.keys(start)) {
      for (const step of STEPS) {
        const candidate = { ...best, [name]: Number((best[name] * step).toPrecision(2)) };
        if (meanOf(candidate) > meanOf(best) + MIN_GAIN) best = candidate;
      }
    }
  }
  return best;
}

const fitted = climb(sets);
console.log(fitted);
console.table(
  sets.map((set) => ({
    set: set.name,
    current: ndcgOf(set, start).toFixed(1),
    fitted: ndcgOf(set, fitted).toFixed(1),
    "left out": ndcgOf(set, climb(sets.filter((other) => other !== set))).toFixed(1),
  })),
);
