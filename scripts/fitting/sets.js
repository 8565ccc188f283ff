import { hash } from "node:crypto";
import { readEvalSets } from "../../dist/cli/eval/sets.js";
import { Matcher } from "../../dist/discovery/matcher.js";
import { everyone, itemOf } from "../../test/discovery/cards.js";

/** The sets in the folder given as the script's argument, but for the one that words alone cannot match. */
export async function setsToFit() {
  const sets = await readEvalSets(process.argv[2] ?? "../shared/eval");
  return sets.filter(({ name }) => name !== "acebench-zh-en");
}

/** Indexes cards, and returns a function from a request to its five best matches, however weak. */
export function searchOver(cards) {
  const matcher = new Matcher();
  for (const card of cards) matcher.put(itemOf(card.agentId, card));
  return (text) => matcher.match(text, { scope: everyone, limit: 5, minConfidence: 0, explain: true });
}

/** The same order for the same seed, so that a fit can be repeated. */
export function shuffled(items, seed) {
  return items
    .map((item, index) => [hash("sha1", `${seed}:${index}`), item])
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, item]) => item);
}
