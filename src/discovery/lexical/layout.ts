import { FIELDS_PER_SECTION } from "./fields.js";
import { withRoom } from "./growth.js";

/** A slot's fields are passages, numbered on from this one. */
export const firstPassageOf = (slot: number) => slot * FIELDS_PER_SECTION;
export const slotOf = (passage: number) => (passage / FIELDS_PER_SECTION) | 0;

/** What the index knows of slots and passages, in flat arrays that scoring can run through. */
export class Layout {
  /** By slot: the first slot of its profile. */
  firstSlots = new Int32Array(0);
  /** By first slot: roughly how much of the index the profile takes. */
  sizes = new Int32Array(0);
  /** By first slot: what its number of skills leaves of a score. */
  focuses = new Float32Array(0);
  /** By passage: what one occurrence is worth there, given the field and its length. */
  boosts = new Float32Array(0);

  reserve(slotCount: number): void {
    this.firstSlots = withRoom(this.firstSlots, slotCount);
    this.sizes = withRoom(this.sizes, slotCount);
    this.focuses = withRoom(this.focuses, slotCount);
    this.boosts = withRoom(this.boosts, firstPassageOf(slotCount));
  }

  renumbered(newSlots: Int32Array): Layout {
    const copy = new Layout();
    newSlots.forEach((slot, old) => {
      if (slot < 0) return;
      copy.reserve(slot + 1);
      copy.firstSlots[slot] = newSlots[this.firstSlots[old] as number] as number;
      copy.sizes[slot] = this.sizes[old] as number;
      copy.focuses[slot] = this.focuses[old] as number;
      copy.boosts.set(
        this.boosts.subarray(firstPassageOf(old), firstPassageOf(old + 1)),
        firstPassageOf(slot),
      );
    });
    return copy;
  }
}
