import { hash } from "node:crypto";
import { readEvalSets } from "../../dist/cli/eval/sets.js";
import { Matcher } from "../../dist/discovery/matcher.js";
import { everyone, itemOf } from "../../test/discovery/cards.js";

export const withModel = process.argv.includes("--model");

/** The sets in the folder given as the script's argument. Words alone cannot match across languages. */
export async function setsToFit() {
  const sets = await readEvalSets(
    process.argv.slice(2).find((word) => !word.startsWith("--")) ?? "../shared/eval",
  );
  return sets.filter(({ name }) => withModel || name !== "acebench-zh-en");
}

/** Indexes cards, and returns a function from a request to its five best matches, however weak. */
export function searchOver(cards, model) {
  const matcher = new Matcher();
  for (const card of cards) matcher.put(itemOf(card.agentId, card));
  const vectors = model && matcher.startVectors(model.space);
  for (const profile of vectors?.waiting ?? []) vectors.fill(profile, (text) => model.documents.get(text));
  return (text, options) =>
    matcher.match(text, {
      scope: everyone,
      limit: 5,
      minConfidence: 0,
      explain: true,
      understood: model?.requests.get(text),
      ...options,
    });
}

/** The same order for the same seed, so that a fit can be repeated. */
export function shuffled(items, seed) {
  return items
    .map((item, index) => [hash("sha1", `${seed}:${index}`), item])
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, item]) => item);
}
