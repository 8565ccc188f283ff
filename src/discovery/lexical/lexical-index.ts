import type { Description } from "../../description/model.js";
import { focusOf } from "../focus.js";
import type { View } from "../scope-views.js";
import { type Term, TermKind, termOf } from "../text/term.js";
import { FIELDS_PER_SECTION, namesOf, passagesOf } from "./fields.js";
import { firstPassageOf, Layout, slotOf } from "./layout.js";
import { parameters } from "./parameters.js";
import { readTerms } from "./passage-terms.js";
import { PostingLists, passageIn } from "./posting-lists.js";
import { queryTermsOf } from "./query-terms.js";
import { Scores } from "./scores.js";

/** An inverted index over slots. It keeps no statistics: a search counts what its own view shows. */
export class LexicalIndex {
  #postings = new PostingLists();
  #layout = new Layout();
  #scores = new Scores(this.#layout);
  #size = 0;
  #removedSize = 0;

  /** The first slot of the profile that a slot belongs to. */
  firstSlotOf(slot: number): number {
    return this.#layout.firstSlots[slot] as number;
  }

  /** Whether enough of the index belongs to removed profiles for `renumber` to be worth its time. */
  get isWasteful(): boolean {
    return this.#removedSize > this.#size / 3;
  }

  /** Indexes a description from `slot` on, which must be past all slots so far. */
  add(slot: number, description: Description): void {
    const layout = this.#layout;
    const endSlot = slot + 1 + description.skills.length;
    layout.reserve(endSlot);
    layout.firstSlots.fill(slot, slot, endSlot);

    let passageNumber = firstPassageOf(slot);
    const add = (term: Term) => this.#postings.add(term, passageNumber);
    for (const name of namesOf(description)) add(termOf(TermKind.name, name));
    let size = 0;
    for (const passage of passagesOf(description)) {
      const length = Math.max(1, readTerms(passage, add));
      layout.boosts[passageNumber++] = parameters[passage.kind] / length ** parameters.lengthPower;
      size += Math.ceil(length);
    }
    layout.sizes[slot] = size;
    layout.focuses[slot] = focusOf(description.skills.length);
    this.#size += size;
  }

  /** The profile's postings stay until `renumber`, but no view shows them. */
  remove(slot: number): void {
    this.#removedSize += this.#layout.sizes[slot] as number;
  }

  /** Moves each slot to its new number, and frees those whose new number is -1. */
  renumber(newSlots: Int32Array): void {
    this.#postings = this.#postings.renumbered(
      (passage) => firstPassageOf(newSlots[slotOf(passage)] as number) + (passage % FIELDS_PER_SECTION),
    );
    this.#layout = this.#layout.renumbered(newSlots);
    this.#scores = new Scores(this.#layout);
    this.#size -= this.#removedSize;
    this.#removedSize = 0;
  }

  /** Every slot that has this folded name or alias, and now and then one that only shares its hash. */
  slotsMaybeNamed(name: string): number[] {
    return Array.from(this.#postings.of(termOf(TermKind.name, name)), (posting) =>
      slotOf(passageIn(posting)),
    );
  }

  /** The scores are good until the next call or change. */
  score(text: string, view: View): Scores {
    this.#scores.compute(queryTermsOf(text), this.#postings, view);
    return this.#scores;
  }
}
