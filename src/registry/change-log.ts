import { setImmediate as nextTurn } from "node:timers/promises";
import { HuangyeError, messageOf } from "../errors.js";
import { Draft } from "./draft.js";
import { History, type RecordChange } from "./history.js";
import { State, type StateReader } from "./state.js";
import type { Commit, LogHead, Store } from "./store.js";
import type { Change } from "./tables.js";

const LOAD_PAGE = 5000;

export interface LogOptions {
  /** How many of the latest changes are kept whole. */
  history?: number;
}

interface Write {
  decide(draft: Draft): unknown;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** Commits writes as numbered changes, and folds them into the state that reads are answered from. */
export class ChangeLog {
  readonly history: History;
  readonly #store: Store;
  readonly #head: LogHead;
  readonly #kept: number;
  readonly #state = new State();
  readonly #listeners = new Set<(change: RecordChange) => void>();
  #waiting: Write[] = [];
  #writing: Promise<void> | undefined;
  #lastCommitFailed = false;

  static async open(store: Store, options: LogOptions = {}): Promise<ChangeLog> {
    const log = new ChangeLog(store, await store.head(), options);
    await log.#catchUp();
    return log;
  }

  private constructor(store: Store, head: LogHead, { history = 10_000 }: LogOptions) {
    this.#store = store;
    this.#head = head;
    this.#kept = history;
    this.history = new History(head.compactedTo);
  }

  get epoch(): string {
    return this.#head.epoch;
  }

  get state(): StateReader {
    return this.#state;
  }

  /**
   * Listeners hear of a change before its writer does, so a writer reads its own write everywhere.
   * Returns a function that ends the listening.
   */
  onRecordChange(listener: (change: RecordChange) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Runs `decide` on the latest state, and resolves with its result once its changes are on disk. */
  write<Result>(decide: (draft: Draft) => Result): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ decide, resolve, reject });
      this.#writing ??= this.#drain();
    });
  }

  /** A draft on the latest state that is never committed. */
  scratchDraft(): Draft {
    return new Draft(this.#state, new Date().toISOString());
  }

  async close(): Promise<void> {
    await this.#writing;
    await this.#store.close();
  }

  /** The writes of one turn of the event loop share a transaction, and so one sync to disk. */
  async #drain(): Promise<void> {
    while (this.#waiting.length > 0) {
      await nextTurn();
      const writes = this.#waiting;
      this.#waiting = [];
      try {
        await this.#commit(writes);
      } catch (cause) {
        this.#lastCommitFailed = true;
        const error = new HuangyeError("unavailable", `The database took no write: ${messageOf(cause)}`, {
          cause,
        });
        for (const write of writes) write.reject(error);
      }
    }
    this.#writing = undefined;
  }

  async #commit(writes: Write[]): Promise<void> {
    // A commit that reported failure may have reached the disk all the same.
    if (this.#lastCommitFailed) await this.#catchUp();
    this.#lastCommitFailed = false;

    const { commit, answers } = this.#decide(writes);
    if (commit.changes.length > 0) {
      commit.compactTo = this.#dueCompaction();
      await this.#store.commit(commit);
      if (commit.compactTo !== undefined) {
        this.#head.compactedTo = commit.compactTo;
        this.history.forgetUpTo(commit.compactTo);
      }
      for (const change of commit.changes) this.#fold(change);
    }
    for (const answer of answers) answer();
  }

  #decide(writes: Write[]): { commit: Commit; answers: (() => void)[] } {
    const pending = new State(this.#state);
    const now = new Date().toISOString();
    const commit: Commit = { changes: [], documents: [] };
    const answers = writes.map((write) => {
      try {
        const draft = new Draft(pending, now);
        const result = write.decide(draft);
        for (const change of draft.changes) {
          pending.apply(change);
          commit.changes.push(change);
        }
        commit.documents.push(...draft.documents);
        return () => write.resolve(result);
      } catch (error) {
        return () => write.reject(error);
      }
    });
    return { commit, answers };
  }

  /** In steps of a tenth of the history, so that no write waits long for one. */
  #dueCompaction(): number | undefined {
    const target = this.#state.revision - this.#kept;
    return target - this.#head.compactedTo >= this.#kept / 10 ? target : undefined;
  }

  async #catchUp(): Promise<void> {
    let changes: Change[];
    do {
      changes = await this.#store.changesAfter(this.#state.revision, LOAD_PAGE);
      for (const change of changes) this.#fold(change);
    } while (changes.length === LOAD_PAGE);
  }

  #fold(change: Change): void {
    const { revision, table, key: id } = change;
    const before = table === "records" ? this.#state.get(table, id) : undefined;
    this.#state.apply(change);
    if (table !== "records") return;
    const recordChange = { revision, id, before, after: this.#state.get(table, id) };
    this.history.add(recordChange);
    for (const listener of this.#listeners) listener(recordChange);
  }
}
