import type { Term } from "../text/term.js";

/**
 * A map from terms to positive integers, by open addressing in one array of key and value pairs.
 * Terms are hashes already, and a `Map` of them was the greatest cost of indexing, in time and in heap.
 */
export class TermTable {
  #cells = new Int32Array(16);
  #size = 0;
  /** Random, so that neither a publisher's words nor another table's order can crowd one stretch of cells. */
  #salt = (Math.random() * 2 ** 32) | 1;

  /** 0 for a term that is not there. */
  get(term: Term): number {
    return this.#cells[this.#find(term) + 1] as number;
  }

  set(term: Term, value: number): void {
    const cell = this.#find(term);
    if (this.#cells[cell + 1] === 0) this.#size++;
    this.#cells[cell] = term;
    this.#cells[cell + 1] = value;
    if (this.#size * 3 > this.#cells.length) this.#grow();
  }

  forEach(visit: (term: Term, value: number) => void): void {
    const cells = this.#cells;
    for (let cell = 0; cell < cells.length; cell += 2) {
      if (cells[cell + 1] !== 0) visit(cells[cell] as number, cells[cell + 1] as number);
    }
  }

  /** Where the term is, or the empty place where it would go. */
  #find(term: Term): number {
    const cells = this.#cells;
    const mask = cells.length - 1;
    let cell = (Math.imul(term, this.#salt) >>> Math.clz32(mask)) & ~1;
    while (cells[cell + 1] !== 0 && cells[cell] !== term) cell = (cell + 2) & mask;
    return cell;
  }

  #grow(): void {
    const larger = new TermTable();
    larger.#cells = new Int32Array(this.#cells.length * 2);
    larger.#salt = this.#salt;
    this.forEach((term, value) => {
      larger.set(term, value);
    });
    this.#cells = larger.#cells;
  }
}
