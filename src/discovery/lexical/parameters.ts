/** One set for all data. `scripts/fit-ranking.js` checks each against its neighbours, which is why it is not frozen. */
export const parameters = {
  /** The weighted count at which a term gives half of what it can (BM25's k1). */
  saturation: 3,
  /** An occurrence is divided by its passage's length to this power. */
  lengthPower: 0.7,
  /** Imagined agents that have none of the terms, so that a term can be rare in a catalogue of one. */
  unseenAgents: 30,

  // What an occurrence is worth in each kind of field, in a passage of one word.
  name: 4.3,
  description: 6.7,
  tags: 1.3,
  examples: 14,

  // What each class of a request's words weighs.
  contentWord: 1,
  vagueWord: 0.5,
  stopWord: 0.4,
  detail: 0.2,
  /** Quoted text is mostly an argument, such as a title or a file name. */
  quoted: 0.5,
  /** How fast words fade along a request: the need tends to come first, and its details later. */
  fading: 0.15,

  // What each kind of term weighs beside a stem.
  prefix: 0.3,
  neighbours: 0.4,
  phrase: 0.2,
  character: 0.6,
  pairInWord: 0.7,
  pairAcrossWords: 0.6,
};
