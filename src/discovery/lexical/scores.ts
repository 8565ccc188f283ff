import type { View } from "../scope-views.js";
import { agentFields, FIELDS_PER_SECTION, skillFields } from "./fields.js";
import { withRoom } from "./growth.js";
import { parameters } from "./parameters.js";
import { countIn, passageIn, seek } from "./posting-lists.js";
import type { QueryTerm } from "./query.js";

export const slotOf = (passage: number) => (passage / FIELDS_PER_SECTION) | 0;

export interface Reasons {
  /** Each matching field's part of the score, the greatest first. */
  fields: [name: string, score: number][];
  words: string[];
}

/** One request's BM25F scores. A skill is scored with its agent's own text. The arrays serve request after request. */
export class Scores {
  /** The score of a profile that had every term of the request, without end. */
  ceiling = 0;
  /** The part of the ceiling that comes from terms that some visible profile has. */
  known = 0;
  best = 0;

  #view: View = { visible: new Uint8Array(0), profileCount: 0 };
  #firstSlots: Int32Array = new Int32Array(0);
  #boosts: Float32Array = new Float32Array(0);
  #terms: { word: string | undefined; worth: number; postings: Uint32Array }[] = [];
  /** At a first slot, what the agent's own text scores; at a skill's, what the skill adds to that. */
  #gains = new Float64Array(0);
  /** At a first slot, the score with the best skill. */
  #totals = new Float64Array(0);
  #matched = new Int32Array(0);
  #matchedCount = 0;

  start(view: View, firstSlots: Int32Array, boosts: Float32Array): void {
    for (const first of this.matchedSlots) {
      this.#totals[first] = 0;
      for (let slot = first; firstSlots[slot] === first; slot++) this.#gains[slot] = 0;
    }
    this.#view = view;
    this.#firstSlots = firstSlots;
    this.#boosts = boosts;
    this.#gains = withRoom(this.#gains, firstSlots.length);
    this.#totals = withRoom(this.#totals, firstSlots.length);
    this.#matched = withRoom(this.#matched, view.profileCount);
    this.#terms = [];
    this.#matchedCount = this.ceiling = this.known = this.best = 0;
  }

  add({ weight, word }: QueryTerm, postings: Uint32Array): void {
    const holders = this.#noteHolders(postings);
    const worth =
      weight * Math.log((this.#view.profileCount + parameters.unseenAgents + 1) / (holders + 0.5));
    this.ceiling += worth;
    if (holders === 0) return;
    this.known += worth;
    this.#terms.push({ word, worth, postings });
    this.#accumulate(postings, worth);
  }

  finish(): void {
    const [firstSlots, gains] = [this.#firstSlots, this.#gains];
    for (const first of this.matchedSlots) {
      let skillGain = 0;
      for (let slot = first + 1; firstSlots[slot] === first; slot++)
        skillGain = Math.max(skillGain, gains[slot] as number);
      const total = (gains[first] as number) + skillGain;
      this.#totals[first] = total;
      if (total > this.best) this.best = total;
    }
  }

  get matchedSlots(): Int32Array {
    return this.#matched.subarray(0, this.#matchedCount);
  }

  bestOf(first: number): number {
    return this.#totals[first] as number;
  }

  of(first: number, skillIndex: number | undefined): number {
    const skillGain = skillIndex === undefined ? 0 : (this.#gains[first + 1 + skillIndex] as number);
    return (this.#gains[first] as number) + skillGain;
  }

  reasonsFor(first: number, skillIndex: number | undefined): Reasons {
    const sections = [{ slot: first, fields: agentFields as { name: string }[] }];
    if (skillIndex !== undefined) sections.push({ slot: first + 1 + skillIndex, fields: skillFields });
    const fields = new Map<string, number>();
    const words = new Set<string>();
    for (const { word, worth, postings } of this.#terms) {
      let frequency = 0;
      for (const { slot, fields: names } of sections) {
        for (let index = seek(postings, slot * FIELDS_PER_SECTION); index < postings.length; index++) {
          const posting = postings[index] as number;
          const name = names[passageIn(posting) - slot * FIELDS_PER_SECTION]?.name;
          if (!name) break;
          const before = saturate(frequency);
          frequency += countIn(posting) * (this.#boosts[passageIn(posting)] as number);
          fields.set(name, (fields.get(name) ?? 0) + worth * (saturate(frequency) - before));
          if (word) words.add(word);
        }
      }
    }
    return { fields: [...fields].sort(([, a], [, b]) => b - a), words: [...words] };
  }

  #noteHolders(postings: Uint32Array): number {
    const { visible } = this.#view;
    const [firstSlots, totals] = [this.#firstSlots, this.#totals];
    let holders = 0;
    let last = -1;
    for (let index = 0; index < postings.length; index++) {
      const first = firstSlots[slotOf(passageIn(postings[index] as number))] as number;
      if (first === last || !visible[first]) continue;
      last = first;
      holders++;
      if (totals[first] !== 0) continue;
      totals[first] = 1;
      this.#matched[this.#matchedCount++] = first;
    }
    return holders;
  }

  #accumulate(postings: Uint32Array, worth: number): void {
    const { visible } = this.#view;
    const [firstSlots, boosts, gains] = [this.#firstSlots, this.#boosts, this.#gains];
    let lastSlot = -1;
    let agentSlot = -1;
    let agentFrequency = 0;
    let frequency = 0;
    for (let index = 0; index < postings.length; index++) {
      const posting = postings[index] as number;
      const passage = passageIn(posting);
      const slot = slotOf(passage);
      if (!visible[slot]) continue;
      const first = firstSlots[slot];
      if (slot !== lastSlot) frequency = first === agentSlot ? agentFrequency : 0;
      lastSlot = slot;
      const before = saturate(frequency);
      frequency += countIn(posting) * (boosts[passage] as number);
      gains[slot] = (gains[slot] as number) + worth * (saturate(frequency) - before);
      if (slot === first) {
        agentSlot = slot;
        agentFrequency = frequency;
      }
    }
  }
}

function saturate(frequency: number): number {
  return frequency / (frequency + parameters.saturation);
}
