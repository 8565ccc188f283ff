import type { Profile } from "../profiles.js";
import { meaningsOf } from "./meanings.js";
import type { Space } from "./space.js";
import { type Probe, VectorIndex } from "./vector-index.js";
import { normalized, weightedSum } from "./vectors.js";

export function textsToEmbed({ description }: Profile<unknown>): Set<string> {
  return new Set(meaningsOf(description).flatMap((meaning) => meaning.map(([text]) => text)));
}

/** The vectors of a matcher's profiles, and the profiles that still wait for theirs. */
export class ProfileVectors<T> {
  /** The oldest first. */
  readonly waiting = new Set<Profile<T>>();
  onWaiting = (): void => {};
  #index: VectorIndex;

  constructor(space: Space, profiles: Iterable<Profile<T>>) {
    this.#index = new VectorIndex(space);
    for (const profile of profiles) this.waiting.add(profile);
  }

  expect(profile: Profile<T>): void {
    this.waiting.add(profile);
    this.onWaiting();
  }

  /** Takes the vectors of its `textsToEmbed`. A profile that has closed meanwhile is passed over. */
  fill(profile: Profile<T>, vectorOf: (text: string) => Float32Array): void {
    if (!this.waiting.delete(profile)) return;
    for (const [offset, meaning] of meaningsOf(profile.description).entries()) {
      if (meaning.length === 0) continue;
      this.#index.set(
        profile.slot + offset,
        normalized(weightedSum(meaning.map(([text, weight]) => [vectorOf(text), weight]))),
      );
    }
  }

  renumber(newSlots: Int32Array): void {
    this.#index = this.#index.renumbered(newSlots);
  }

  probe(vector: Float32Array): Probe {
    return this.#index.probe(vector);
  }
}
