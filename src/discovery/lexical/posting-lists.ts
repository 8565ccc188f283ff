import type { Term } from "../text/term.js";
import { withRoom } from "./growth.js";
import { TermTable } from "./term-table.js";

// A posting is one 32-bit number: a passage's number, then how often the term is in it.
const COUNT_BITS = 4;
const MAX_COUNT = 2 ** COUNT_BITS - 1;

export const passageIn = (posting: number) => posting >>> COUNT_BITS;
export const countIn = (posting: number) => posting & MAX_COUNT;

/** A list's block is its length and then its postings, and has the least power of two that holds them. */
const blockSize = (length: number) => 1 << (32 - Math.clz32(length));

/** For each term, the passages that hold it, in ascending order. One array holds all: most lists are tiny. */
export class PostingLists {
  #blockOf = new TermTable();
  /** Block 0 is the empty list, which every unknown term has. */
  #pool = new Uint32Array(1);
  #used = 1;
  /** Outgrown blocks by their size, for the next list that reaches it. */
  #freeBlocks = new Map<number, number[]>();

  /** Counts one occurrence. Passages must come in ascending order. */
  add(term: Term, passage: number): void {
    let block = this.#blockOf.get(term);
    if (block === 0) {
      block = this.#allocate(blockSize(1));
      this.#blockOf.set(term, block);
    }
    const length = this.#pool[block] as number;
    const last = this.#pool[block + length] as number;
    if (length > 0 && passageIn(last) === passage) {
      if (countIn(last) < MAX_COUNT) this.#pool[block + length] = last + 1;
      return;
    }
    if (length > 0 && length + 1 === blockSize(length)) {
      block = this.#enlarge(block, length + 1);
      this.#blockOf.set(term, block);
    }
    this.#pool[block] = length + 1;
    this.#pool[block + length + 1] = (passage << COUNT_BITS) | 1;
  }

  /** A view that is good until the next change. */
  of(term: Term): Uint32Array {
    const block = this.#blockOf.get(term);
    return this.#pool.subarray(block + 1, block + 1 + (this.#pool[block] as number));
  }

  /** A copy under new passage numbers, which must keep their order. Those given a negative one are dropped. */
  renumbered(newNumberOf: (passage: number) => number): PostingLists {
    const copy = new PostingLists();
    this.#blockOf.forEach((term) => {
      const postings = this.of(term);
      let length = 0;
      for (const posting of postings) if (newNumberOf(passageIn(posting)) >= 0) length++;
      if (length === 0) return;
      let end = copy.#allocate(blockSize(length));
      copy.#blockOf.set(term, end);
      copy.#pool[end] = length;
      for (const posting of postings) {
        const passage = newNumberOf(passageIn(posting));
        if (passage >= 0) copy.#pool[++end] = (passage << COUNT_BITS) | countIn(posting);
      }
    });
    return copy;
  }

  #allocate(size: number): number {
    let block = this.#freeBlocks.get(size)?.pop();
    if (block === undefined) {
      block = this.#used;
      this.#used += size;
      this.#pool = withRoom(this.#pool, this.#used);
    }
    this.#pool[block] = 0;
    return block;
  }

  #enlarge(block: number, size: number): number {
    const larger = this.#allocate(size * 2);
    this.#pool.copyWithin(larger, block, block + size);
    const free = this.#freeBlocks.get(size);
    if (free) free.push(block);
    else this.#freeBlocks.set(size, [block]);
    return larger;
  }
}

/** Where the first posting at or after a passage is. */
export function seek(postings: Uint32Array, passage: number): number {
  let low = 0;
  let high = postings.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passageIn(postings[middle] as number) < passage) low = middle + 1;
    else high = middle;
  }
  return low;
}
