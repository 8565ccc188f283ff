import { HuangyeError } from "../errors.js";
import type { AgentRecord } from "./tables.js";

export interface RecordChange {
  revision: number;
  id: string;
  before: AgentRecord | undefined;
  after: AgentRecord | undefined;
}

/** The recent changes to records. Every watcher reads from this one list, so none has a buffer of its own. */
export class History {
  #changes: RecordChange[] = [];
  /** Every change after this revision is here. */
  #start: number;

  constructor(start: number) {
    this.#start = start;
  }

  add(change: RecordChange): void {
    if (change.revision > this.#start) this.#changes.push(change);
  }

  forgetUpTo(revision: number): void {
    this.#changes = this.#changes.slice(this.#indexAfter(revision));
    this.#start = revision;
  }

  /** Throws `list_again` if some of them are forgotten. */
  after(revision: number, limit: number): RecordChange[] {
    if (revision < this.#start) {
      throw new HuangyeError(
        "list_again",
        `The changes after ${revision} are no longer all kept. List again.`,
      );
    }
    const first = this.#indexAfter(revision);
    return this.#changes.slice(first, first + limit);
  }

  /** From the end, which is where watchers nearly always are. */
  #indexAfter(revision: number): number {
    return this.#changes.findLastIndex((change) => change.revision <= revision) + 1;
  }
}
