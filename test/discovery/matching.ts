import { Matcher } from "../../src/discovery/matcher.js";
import { everyone, idOf, itemOf } from "./cards.js";

export function matcherOf(items) {
  const matcher = new Matcher();
  for (const item of items) matcher.put(item);
  return matcher;
}

/** A matcher with one agent for each card. */
export const matcherOfCards = (cards) => matcherOf(cards.map((card, index) => itemOf(idOf(index), card)));

export const search = (matcher, text, options = {}) =>
  matcher.match(text, { scope: everyone, limit: 10, ...options });

export const namesFound = (matcher, text, options = {}) =>
  search(matcher, text, options).map(({ item }) => item.description.name);
