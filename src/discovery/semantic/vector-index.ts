import { withRoom } from "../lexical/growth.js";
import { fusion } from "./parameters.js";
import { SignCodes } from "./sign-codes.js";
import type { Space } from "./space.js";
import { dot, weightedSum } from "./vectors.js";

/** A request's vector, prepared for one index. */
export interface Probe {
  /** About 1 for a request and a text that are both about nothing; more for a better fit. Undefined without a vector. */
  similarity(slot: number): number | undefined;
  /** Visible slots, roughly the nearest first, in batches that grow. */
  nearest(isVisible: (slot: number) => boolean, firstBatch: number): Generator<number[]>;
}

/** A vector for each slot, as its offset from the centre: in bytes to score it, and in bits to find it. */
export class VectorIndex {
  readonly #space: Space;
  readonly #size: number;
  #bytes = new Int8Array(0);
  /** 0 where a slot has no vector. */
  #scales = new Float32Array(0);
  readonly #codes: SignCodes;

  constructor(space: Space) {
    this.#space = space;
    this.#size = space.centre.length;
    this.#codes = new SignCodes(this.#size);
  }

  set(slot: number, vector: Float32Array): void {
    const offset = weightedSum([
      [vector, 1],
      [this.#space.centre, -1],
    ]);
    let largest = Number.EPSILON;
    for (const value of offset) largest = Math.max(largest, Math.abs(value));
    const scale = largest / 127;
    this.#place(
      slot,
      offset.map((value) => Math.round(value / scale)),
      scale,
    );
  }

  /** A copy with each slot under its new number, and without those whose new number is -1. */
  renumbered(newSlots: Int32Array): VectorIndex {
    const copy = new VectorIndex(this.#space);
    newSlots.forEach((slot, old) => {
      const scale = this.#scales[old];
      if (slot >= 0 && scale)
        copy.#place(slot, this.#bytes.subarray(old * this.#size, (old + 1) * this.#size), scale);
    });
    return copy;
  }

  probe(vector: Float32Array): Probe {
    const { centre, baseline } = this.#space;
    // Taking some of the centre from the request takes most from the agents that are near every request.
    const request = weightedSum([
      [vector, 1],
      [centre, -fusion.hubness],
    ]);
    const atCentre = dot(request, centre) - (1 - fusion.hubness) * baseline;
    return {
      similarity: (slot) => {
        const scale = this.#scales[slot];
        return scale ? 1 + (atCentre + scale * this.#dot(request, slot)) / (1 - baseline) : undefined;
      },
      nearest: (isVisible, firstBatch) => this.#codes.nearest(request, isVisible, firstBatch),
    };
  }

  #place(slot: number, bytes: ArrayLike<number>, scale: number): void {
    this.#bytes = withRoom(this.#bytes, (slot + 1) * this.#size);
    this.#scales = withRoom(this.#scales, slot + 1);
    this.#bytes.set(bytes, slot * this.#size);
    this.#scales[slot] = scale;
    this.#codes.add(slot, bytes);
  }

  #dot(request: Float32Array, slot: number): number {
    const bytes = this.#bytes;
    const start = slot * request.length;
    let sum = 0;
    for (let at = 0; at < request.length; at++)
      sum += (request[at] as number) * (bytes[start + at] as number);
    return sum;
  }
}
