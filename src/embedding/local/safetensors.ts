import { openSync, readSync } from "node:fs";

interface Entry {
  dtype: string;
  shape: number[];
  data_offsets: [number, number];
}

export interface Matrix {
  values: Float32Array;
  rows: number;
  columns: number;
}

/** A model's weights, read from the file as they are needed. Most of it is the table of tokens, which stays there. */
export class Weights {
  readonly #file: number;
  readonly #entries: Record<string, Entry>;
  readonly #dataStart: number;

  constructor(path: string) {
    this.#file = openSync(path, "r");
    const headerLength = Number(this.#read(0, 8).readBigUInt64LE());
    this.#entries = JSON.parse(this.#read(8, headerLength).toString());
    this.#dataStart = 8 + headerLength;
  }

  has(name: string): boolean {
    return name in this.#entries;
  }

  /** A vector is a matrix of one row. */
  matrix(name: string): Matrix {
    const { shape } = this.#entry(name);
    const [columns = 1, rows = 1] = shape.toReversed();
    return { values: this.#values(name, 0, rows * columns), rows, columns };
  }

  /** These rows of a matrix, one after another. */
  rows(name: string, indexes: number[]): Float32Array {
    const columns = this.#entry(name).shape[1] as number;
    const values = new Float32Array(indexes.length * columns);
    for (const [at, row] of indexes.entries())
      values.set(this.#values(name, row * columns, columns), at * columns);
    return values;
  }

  #entry(name: string): Entry {
    const entry = this.#entries[name];
    if (!entry) throw new Error(`the weights lack ${name}`);
    return entry;
  }

  #values(name: string, first: number, count: number): Float32Array {
    const { dtype, data_offsets } = this.#entry(name);
    if (dtype !== "F32" && dtype !== "BF16") throw new Error(`${name} is ${dtype}, not F32 or BF16`);
    const size = dtype === "F32" ? 4 : 2;
    const { buffer } = this.#read(this.#dataStart + data_offsets[0] + first * size, count * size);
    if (dtype === "F32") return new Float32Array(buffer);
    // A bfloat16 is the upper half of a float32.
    const [halves, wholes] = [new Uint16Array(buffer), new Uint32Array(count)];
    for (let at = 0; at < count; at++) wholes[at] = (halves[at] as number) << 16;
    return new Float32Array(wholes.buffer);
  }

  #read(position: number, length: number): Buffer {
    const bytes = Buffer.allocUnsafeSlow(length);
    if (readSync(this.#file, bytes, 0, length, position) < length)
      throw new Error("the weights are cut short");
    return bytes;
  }
}
