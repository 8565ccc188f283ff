import { confidenceOf, DEFAULT_MIN_CONFIDENCE, noSignals } from "../confidence.js";
import type { Evidence } from "../evidence.js";
import { skillSlot } from "../profiles.js";
import type { View } from "../scope-views.js";
import { rarity, saturate } from "./bm25.js";
import { withRoom } from "./growth.js";
import { type Layout, slotOf } from "./layout.js";
import { countIn, type PostingLists, passageIn } from "./posting-lists.js";
import type { QueryTerm } from "./query-terms.js";
import { type FoundTerm, type Reasons, reasonsFor } from "./reasons.js";

/**
 * One request's BM25F scores. Each skill is scored together with its agent's own text.
 * The arrays serve request after request, and a profile's places are cleared when a term first reaches it.
 */
export class Scores implements Evidence {
  readonly minConfidence = DEFAULT_MIN_CONFIDENCE;
  signals = noSignals();

  readonly #layout: Layout;
  #found: FoundTerm[] = [];
  /** At a first slot, what the agent's own text scores; at a skill's, what the skill adds to that. */
  #gains = new Float64Array(0);
  /** Like the gains, but a term gives all its worth at once, and a stop word gives none. */
  #coverage = new Float64Array(0);
  /** At a matched first slot, the score with the best skill. */
  #bests = new Float64Array(0);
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
      const grammarWorth = wordClass === "stopWord" ? worth : 0;
      signals.ceiling += worth;
      signals.grammar += grammarWorth;
      if (holders === 0) continue;
      signals.knownGrammar += grammarWorth;
      if (word && wordClass === "contentWord") {
        signals.knownWords += worth;
        signals.fewestHolders = Math.min(signals.fewestHolders || holders, holders);
      }
      this.#found.push({ word, worth, postings });
      this.#addGains(postings, visible, worth, worth - grammarWorth);
    }
    this.#takeBestSkills();
  }

  /** The first slots of the visible profiles that have any of the terms. */
  get matchedSlots(): Int32Array {
    return this.#matched.subarray(0, this.#matchedCount);
  }

  /** A profile's score with one of its skills, or with none. */
  of(first: number, skillIndex: number | undefined): number {
    if (!this.#isMatched[first]) return 0;
    const skillGain = skillIndex === undefined ? 0 : (this.#gains[skillSlot(first, skillIndex)] as number);
    return ((this.#gains[first] as number) + skillGain) * (this.#layout.focuses[first] as number);
  }

  /** A matched profile's score with its best skill. */
  bestOf(first: number): number {
    return this.#bests[first] as number;
  }

  reasonsFor(first: number, skillIndex: number | undefined): Reasons {
    return reasonsFor(this.#found, this.#layout, first, skillIndex);
  }

  confidenceOf(score: number): number {
    return confidenceOf(score, this.signals);
  }

  explain(first: number, skillIndex: number | undefined): Record<string, number> {
    const { fields } = this.reasonsFor(first, skillIndex);
    return { score: this.of(first, skillIndex), ...this.signals, ...Object.fromEntries(fields) };
  }

  #reset(): void {
    for (let index = 0; index < this.#matchedCount; index++)
      this.#isMatched[this.#matched[index] as number] = 0;
    const slotCount = this.#layout.firstSlots.length;
    this.#gains = withRoom(this.#gains, slotCount);
    this.#coverage = withRoom(this.#coverage, slotCount);
    this.#isMatched = withRoom(this.#isMatched, slotCount);
    this.#bests = withRoom(this.#bests, slotCount);
    this.#matched = withRoom(this.#matched, slotCount);
    this.#matchedCount = 0;
    this.#found = [];
    this.signals = noSignals();
  }

  #takeBestSkills(): void {
    const { firstSlots, focuses } = this.#layout;
    const gains = this.#gains;
    const coverage = this.#coverage;
    let best = 0;
    let covered = 0;
    for (let index = 0; index < this.#matchedCount; index++) {
      const first = this.#matched[index] as number;
      let skillGain = 0;
      let skillCoverage = 0;
      for (let slot = first + 1; slot < firstSlots.length && firstSlots[slot] === first; slot++) {
        skillGain = Math.max(skillGain, gains[slot] as number);
        skillCoverage = Math.max(skillCoverage, coverage[slot] as number);
      }
      this.#bests[first] = ((gains[first] as number) + skillGain) * (focuses[first] as number);
      best = Math.max(best, this.#bests[first] as number);
      covered = Math.max(covered, (coverage[first] as number) + skillCoverage);
    }
    Object.assign(this.signals, { best, covered });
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
      if (!isMatched[first]) this.#startFromZero(first);
    }
    return holders;
  }

  #startFromZero(first: number): void {
    const { firstSlots } = this.#layout;
    this.#isMatched[first] = 1;
    this.#matched[this.#matchedCount++] = first;
    for (let slot = first; slot < firstSlots.length && firstSlots[slot] === first; slot++) {
      this.#gains[slot] = this.#coverage[slot] = 0;
    }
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
      let before = 0;
      if (frequency > 0) before = saturate(frequency);
      else coverage[slot] = (coverage[slot] as number) + coveredWorth;
      frequency += countIn(posting) * (boosts[passageIn(posting)] as number);
      gains[slot] = (gains[slot] as number) + worth * (saturate(frequency) - before);
      if (slot !== first) continue;
      agentSlot = slot;
      agentFrequency = frequency;
    }
  }
}
