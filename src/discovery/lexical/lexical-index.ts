import type { Description } from "../../description/model.js";
import type { View } from "../scope-views.js";
import { foldName } from "../text/fold.js";
import { type Term, TermKind, termOf } from "../text/term.js";
import { FIELDS_PER_SECTION, namesOf, passagesOf } from "./fields.js";
import { withRoom } from "./growth.js";
import { parameters } from "./parameters.js";
import { readTerms } from "./passage-terms.js";
import { PostingLists, passageIn } from "./posting-lists.js";
import { analyseQuery } from "./query.js";
import { Scores, slotOf } from "./scores.js";

const nameTerm = (name: string) => termOf(TermKind.name, foldName(name));

/** An inverted index over slots. A slot's fields are its passages, numbered from `slot * FIELDS_PER_SECTION`. */
export class LexicalIndex {
  #postings = new PostingLists();
  /** By passage: what one occurrence there is worth, given the field and its length. */
  #boosts = new Float32Array(0);
  /** By slot: the first slot of its profile. */
  #firstSlots = new Int32Array(0);
  #scores = new Scores();
  /** By first slot: roughly the memory that the profile takes here. */
  #sizes = new Int32Array(0);
  #size = 0;
  #removedSize = 0;

  /** Whether enough of the index is of removed profiles for `renumber` to be worth its time. */
  get isWasteful(): boolean {
    return this.#removedSize > this.#size / 3;
  }

  /** Indexes a description from `slot` on, which must be past all slots so far. */
  add(slot: number, description: Description): void {
    const endSlot = slot + 1 + description.skills.length;
    this.#reserve(endSlot);
    this.#firstSlots.fill(slot, slot, endSlot);

    let passageNumber = slot * FIELDS_PER_SECTION;
    const add = (term: Term) => this.#postings.add(term, passageNumber);
    for (const name of namesOf(description)) add(nameTerm(name));
    let size = 0;
    for (const passage of passagesOf(description)) {
      const length = readTerms(passage, add);
      const relativeLength = length / parameters[`${passage.kind}Length`];
      this.#boosts[passageNumber++] =
        parameters[passage.kind] / (1 + parameters.lengthEffect * (relativeLength - 1));
      size += 1 + Math.ceil(length);
    }
    this.#sizes[slot] = size;
    this.#size += size;
  }

  /** Its postings stay until `renumber`, but no view shows them. */
  remove(slot: number): void {
    this.#removedSize += this.#sizes[slot] as number;
  }

  /** Moves each slot to its new number, and frees those whose new number is -1. */
  renumber(newSlots: Int32Array): void {
    const [boosts, firstSlots, sizes] = [this.#boosts, this.#firstSlots, this.#sizes];
    this.#boosts = new Float32Array(0);
    this.#firstSlots = new Int32Array(0);
    this.#sizes = new Int32Array(0);
    this.#scores = new Scores();
    newSlots.forEach((slot, old) => {
      if (slot < 0) return;
      this.#reserve(slot + 1);
      this.#firstSlots[slot] = newSlots[firstSlots[old] as number] as number;
      this.#sizes[slot] = sizes[old] as number;
      this.#boosts.set(
        boosts.subarray(old * FIELDS_PER_SECTION, (old + 1) * FIELDS_PER_SECTION),
        slot * FIELDS_PER_SECTION,
      );
    });
    this.#postings = this.#postings.renumbered(
      (passage) =>
        (newSlots[slotOf(passage)] as number) * FIELDS_PER_SECTION + (passage % FIELDS_PER_SECTION),
    );
    this.#size -= this.#removedSize;
    this.#removedSize = 0;
  }

  /** The first slots of the visible profiles whose name or alias is this whole text. */
  slotsNamed(text: string, { visible }: View): number[] {
    if (!foldName(text)) return [];
    return Array.from(this.#postings.of(nameTerm(text)), (posting) => slotOf(passageIn(posting))).filter(
      (slot) => visible[slot],
    );
  }

  /** The scores are good until the next call or change. */
  score(text: string, view: View): Scores {
    this.#scores.start(view, this.#firstSlots, this.#boosts);
    for (const term of analyseQuery(text)) this.#scores.add(term, this.#postings.of(term.term));
    this.#scores.finish();
    return this.#scores;
  }

  #reserve(slotCount: number): void {
    this.#firstSlots = withRoom(this.#firstSlots, slotCount);
    this.#sizes = withRoom(this.#sizes, slotCount);
    this.#boosts = withRoom(this.#boosts, slotCount * FIELDS_PER_SECTION);
  }
}
