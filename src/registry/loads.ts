import type { ChangeLog } from "./change-log.js";

/** What instances last said of their load. It is in memory alone, and no change. */
export class Loads {
  readonly #loads = new Map<string, number>();
  readonly #listeners = new Set<(id: string) => void>();

  constructor(log: ChangeLog) {
    log.onRecordChange(({ id, after }) => {
      if (!after) this.#loads.delete(id);
    });
  }

  of(id: string): number | undefined {
    return this.#loads.get(id);
  }

  /** The instances that have told one. */
  ids(): Iterable<string> {
    return this.#loads.keys();
  }

  report(id: string, load: number): void {
    if (this.#loads.get(id) === load) return;
    this.#loads.set(id, load);
    for (const listener of this.#listeners) listener(id);
  }

  /** The instance as it is shown, with its load if it has told one. */
  readonly add = <Instance extends { id: string }>(instance: Instance): Instance => {
    const load = this.#loads.get(instance.id);
    return load === undefined ? instance : { ...instance, load };
  };

  /** Returns a function that ends the listening. */
  onReport(listener: (id: string) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }
}
