import { noSignals } from "../confidence.js";
import type { View } from "../scope-views.js";
import { rarity, saturate } from "./bm25.js";
import { withRoom } from "./growth.js";
import { type Layout, slotOf } from "./layout.js";
import { countIn, type PostingLists, passageIn } from "./posting-lists.js";
import type { QueryTerm } from "./query-terms.js";
import { type FoundTerm, type Reasons, reasonsFor } from "./reasons.js";

/**
 * One request's BM25F scores. Each skill is scored together with its agent's own text.
 * The arrays serve request after request, and only the places that one touched are cleared for the next.
 */
export class Scores {
  signals = noSignals();

  readonly #layout: Layout;
  #found: FoundTerm[] = [];
  /** At a first slot, what the agent's own text scores; at a skill's, what the skill adds to that. */
  #gains = new Float64Array(0);
  /** Like the gains, but a term gives all its worth at once, and a stop word gives none. */
  #coverage = new Float64Array(0);
  #isMatched = new Uint8Array(0);
  #matched = new Int32Array(0);
  #matchedCount = 0;

  constructor(layout: Layout) {
    this.#layout = layout;
  }

  compute(terms: QueryTerm[], lists: PostingLists, { visible, profileCount }: View): void {
    this.#reset();
    const { signals } = this;
    signals.profileCount = profileCount;
    for (const { term, weight, wordClass, word } of terms) {
      const postings = lists.of(term);
      const holders = this.#markHolders(postings, visible);
      const worth = weight * rarity(holders, profileCount);
      const contentWorth = wordClass === "contentWord" ? worth : 0;
      signals.ceiling += worth;
      signals.content += contentWorth;
      if (holders === 0) continue;
      signals.known += worth;
      signals.knownContent += contentWorth;
      this.#found.push({ word, worth, postings });
      this.#addGains(postings, visible, worth, wordClass === "stopWord" ? 0 : worth);
    }
    for (const first of this.matchedSlots) {
      signals.best = Math.max(signals.best, this.bestOf(first));
      signals.covered = Math.max(signals.covered, this.#withBestSkill(this.#coverage, first));
    }
  }

  /** The first slots of the visible profiles that have any of the terms. */
  get matchedSlots(): Int32Array {
    return this.#matched.subarray(0, this.#matchedCount);
  }

  /** A profile's score with one of its skills, or with none. */
  of(first: number, skillIndex: number | undefined): number {
    const skillGain = skillIndex === undefined ? 0 : (this.#gains[first + 1 + skillIndex] as number);
    return (this.#gains[first] as number) + skillGain;
  }

  /** A profile's score with its best skill. */
  bestOf(first: number): number {
    return this.#withBestSkill(this.#gains, first);
  }

  reasonsFor(first: number, skillIndex: number | undefined): Reasons {
    return reasonsFor(this.#found, this.#layout, first, skillIndex);
  }

  #withBestSkill(bySlot: Float64Array, first: number): number {
    const { firstSlots } = this.#layout;
    let most = 0;
    for (let slot = first + 1; firstSlots[slot] === first; slot++)
      most = Math.max(most, bySlot[slot] as number);
    return (bySlot[first] as number) + most;
  }

  #reset(): void {
    const { firstSlots } = this.#layout;
    for (const first of this.matchedSlots) {
      this.#isMatched[first] = 0;
      for (let slot = first; firstSlots[slot] === first; slot++) this.#gains[slot] = this.#coverage[slot] = 0;
    }
    this.#gains = withRoom(this.#gains, firstSlots.length);
    this.#coverage = withRoom(this.#coverage, firstSlots.length);
    this.#isMatched = withRoom(this.#isMatched, firstSlots.length);
    this.#matched = withRoom(this.#matched, firstSlots.length);
    this.#matchedCount = 0;
    this.#found = [];
    this.signals = noSignals();
  }

  /** Notes the visible profiles that have a term, and counts them. */
  #markHolders(postings: Uint32Array, visible: Uint8Array): number {
    const { firstSlots } = this.#layout;
    const isMatched = this.#isMatched;
    let holders = 0;
    let last = -1;
    for (let index = 0; index < postings.length; index++) {
      const first = firstSlots[slotOf(passageIn(postings[index] as number))] as number;
      if (first === last || !visible[first]) continue;
      last = first;
      holders++;
      if (isMatched[first]) continue;
      isMatched[first] = 1;
      this.#matched[this.#matchedCount++] = first;
    }
    return holders;
  }

  /** An agent's own postings come before its skills', so each skill counts on from the agent's frequency. */
  #addGains(postings: Uint32Array, visible: Uint8Array, worth: number, coveredWorth: number): void {
    const { firstSlots, boosts } = this.#layout;
    const gains = this.#gains;
    const coverage = this.#coverage;
    let lastSlot = -1;
    let frequency = 0;
    let agentSlot = -1;
    let agentFrequency = 0;
    for (let index = 0; index < postings.length; index++) {
      const posting = postings[index] as number;
      const slot = slotOf(passageIn(posting));
      const first = firstSlots[slot] as number;
      if (!visible[first]) continue;
      if (slot !== lastSlot) frequency = first === agentSlot ? agentFrequency : 0;
      lastSlot = slot;
      if (frequency === 0) coverage[slot] = (coverage[slot] as number) + coveredWorth;
      const before = saturate(frequency);
      frequency += countIn(posting) * (boosts[passageIn(posting)] as number);
      gains[slot] = (gains[slot] as number) + worth * (saturate(frequency) - before);
      if (slot !== first) continue;
      agentSlot = slot;
      agentFrequency = frequency;
    }
  }
}
