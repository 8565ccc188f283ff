import { withRoom } from "../lexical/growth.js";

/** The counts of so many words fit in four bits each before they must be carried on. */
const GROUP = 3;
/** A request's smallest numbers hardly move a score, so their signs are only noise. */
const IGNORED_SHARE = 0.4;
const GROWTH = 8;

/** The signs of vectors' numbers, a bit each. Few differing bits mean a near vector, and counting them is cheap. */
export class SignCodes {
  readonly #words: number;
  /** An array for each group of words, so that one pass keeps the request's words in registers. */
  #codes: Int32Array[];
  #slots = new Int32Array(0);
  #distances = new Uint16Array(0);
  #count = 0;

  constructor(size: number) {
    this.#codes = Array.from({ length: Math.ceil(size / 32 / GROUP) }, () => new Int32Array(0));
    this.#words = GROUP * this.#codes.length;
  }

  add(slot: number, vector: ArrayLike<number>): void {
    const row = this.#count++;
    this.#slots = withRoom(this.#slots, this.#count);
    this.#distances = withRoom(this.#distances, this.#count);
    const bits = this.#bitsOf(vector, (value) => value > 0);
    this.#codes = this.#codes.map((codes, group) => {
      const roomy = withRoom(codes, this.#count * GROUP);
      roomy.set(bits.subarray(group * GROUP, (group + 1) * GROUP), row * GROUP);
      return roomy;
    });
    this.#slots[row] = slot;
  }

  /** Good until the next call. Only visible slots decide where a batch ends, so hidden ones sway nothing. */
  *nearest(
    request: Float32Array,
    isVisible: (slot: number) => boolean,
    firstBatch: number,
  ): Generator<number[]> {
    const counts = this.#measure(request);
    let distance = -1;
    for (let wanted = firstBatch; distance < counts.length; wanted *= GROWTH) {
      const batch: number[] = [];
      while (batch.length < wanted && distance < counts.length) {
        const from = distance;
        // Were every row visible, this would be just far enough; so it is never too far.
        for (let rows = batch.length; rows < wanted && distance < counts.length; )
          rows += counts[++distance] ?? 0;
        this.#collect(from, distance, isVisible, batch);
      }
      yield batch;
    }
  }

  #collect(above: number, upTo: number, isVisible: (slot: number) => boolean, batch: number[]): void {
    const [distances, slots, count] = [this.#distances, this.#slots, this.#count];
    for (let row = 0; row < count; row++) {
      const distance = distances[row] as number;
      if (distance <= upTo && distance > above && isVisible(slots[row] as number))
        batch.push(slots[row] as number);
    }
  }

  /** Notes each row's distance, and returns how many rows have each. */
  #measure(request: Float32Array): Int32Array {
    const least = request.map(Math.abs).sort()[Math.floor(request.length * IGNORED_SHARE)] as number;
    const signs = this.#bitsOf(request, (value) => value > 0);
    const heeded = this.#bitsOf(request, (value) => Math.abs(value) >= least);
    this.#distances.fill(0, 0, this.#count);
    for (const [group, codes] of this.#codes.entries()) {
      const words = (bits: Int32Array) => bits.subarray(group * GROUP);
      addDistances(this.#distances, codes, this.#count, words(signs), words(heeded));
    }
    const [distances, count] = [this.#distances, this.#count];
    const counts = new Int32Array(request.length + 1);
    for (let row = 0; row < count; row++) {
      const distance = distances[row] as number;
      counts[distance] = (counts[distance] as number) + 1;
    }
    return counts;
  }

  #bitsOf(vector: ArrayLike<number>, isSet: (value: number) => boolean): Int32Array {
    const bits = new Int32Array(this.#words);
    for (let at = 0; at < vector.length; at++) {
      if (isSet(vector[at] as number)) bits[at >> 5] = (bits[at >> 5] as number) | (1 << (at & 31));
    }
    return bits;
  }
}

function addDistances(
  distances: Uint16Array,
  codes: Int32Array,
  count: number,
  signs: Int32Array,
  heeded: Int32Array,
): void {
  const [sign0, sign1, sign2] = [
    (signs[0] as number) | 0,
    (signs[1] as number) | 0,
    (signs[2] as number) | 0,
  ];
  const [heed0, heed1, heed2] = [
    (heeded[0] as number) | 0,
    (heeded[1] as number) | 0,
    (heeded[2] as number) | 0,
  ];
  for (let row = 0, at = 0; row < count; row++, at += GROUP) {
    const nibbles =
      (countByNibble(((codes[at] as number) ^ sign0) & heed0) +
        countByNibble(((codes[at + 1] as number) ^ sign1) & heed1) +
        countByNibble(((codes[at + 2] as number) ^ sign2) & heed2)) |
      0;
    const distance = Math.imul((nibbles & 0x0f0f0f0f) + ((nibbles >> 4) & 0x0f0f0f0f), 0x01010101) >> 24;
    distances[row] = (distances[row] as number) + distance;
  }
}

/** Each four bits of the result say how many of those four were set. */
function countByNibble(bits: number): number {
  const pairs = (bits - ((bits >> 1) & 0x55555555)) | 0;
  return ((pairs & 0x33333333) + ((pairs >> 2) & 0x33333333)) | 0;
}
