import { focusOf } from "../focus.js";
import type { Scores } from "../lexical/scores.js";
import { type Profile, skillSlot } from "../profiles.js";
import { fusion } from "./parameters.js";
import type { Probe } from "./vector-index.js";

/** About what the similarity is of an agent that has nothing to do with a request, and of one that fits it. */
export const UNRELATED = 0.7;
const FITTING = 1.3;

/** Words and meaning together, for one text: a whole request, or a clause of it. Good as long as its `Scores` are. */
export class Blend {
  readonly scores: Scores;
  readonly probe: Probe;
  readonly #lexicalWeight: number;
  readonly #similarities = new Map<number, number | undefined>();

  constructor(scores: Scores, probe: Probe) {
    this.scores = scores;
    this.probe = probe;
    this.#lexicalWeight = fusion.lexical / (scores.signals.best + fusion.lexicalHalf);
  }

  of(profile: Profile<unknown>, skillIndex: number | undefined): number {
    return this.meaningOf(profile, skillIndex) + this.wordsOf(profile, skillIndex);
  }

  wordsOf({ slot }: Profile<unknown>, skillIndex: number | undefined): number {
    return this.#lexicalWeight * this.scores.of(slot, skillIndex);
  }

  meaningOf({ slot, description }: Profile<unknown>, skillIndex: number | undefined): number {
    const own = this.similarityAt(slot);
    const skill = this.similarityAt(skillSlot(slot, skillIndex));
    if (skill === undefined) return this.#guess(slot, skillIndex);
    // A request may fit the agent better than any one skill; the skill's share still picks among them.
    const similarity = own !== undefined && own > skill ? 0.8 * own + 0.2 * skill : skill;
    return Math.max(0.01, similarity * Math.sqrt(focusOf(description.skills.length)));
  }

  similarityAt(slot: number): number | undefined {
    if (!this.#similarities.has(slot)) this.#similarities.set(slot, this.probe.similarity(slot));
    return this.#similarities.get(slot);
  }

  /** A profile that is not yet embedded gets the similarity that its words lead one to expect. */
  #guess(first: number, skillIndex: number | undefined): number {
    const score = this.scores.of(first, skillIndex);
    return score > 0 ? UNRELATED + (FITTING - UNRELATED) * this.scores.confidenceOf(score) : 0;
  }
}
