/** One set for all data and all models. `scripts/fit-fusion.js` checks each against its neighbours. */
export const fusion = {
  /** What the best lexical match adds to a similarity. */
  lexical: 1,
  /** A best lexical score of this size earns half of that: a weak one is mostly chance. */
  lexicalHalf: 6,
  /** How much of its likeness to every request is taken off an agent. */
  hubness: 0.3,
  /** How far the best clause of a request moves a score from the whole request's. */
  clause: 0.7,
  /** What a clause must beat the whole request by before it counts. */
  clauseMargin: 0.05,
};
