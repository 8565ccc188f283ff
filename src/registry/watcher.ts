import type { Agent } from "./agent.js";
import type { ChangeLog } from "./change-log.js";
import { formatCursor } from "./cursor.js";
import type { RecordChange } from "./history.js";
import type { Loads } from "./loads.js";
import { KEEP_ALIVE_MS, type WatchEvent } from "./watch-event.js";

const BATCH_SIZE = 200;
const LOAD_PERIOD_MS = 1000;

export interface WatchRequest {
  admits(agent: Agent): boolean;
  /** The revision that the watcher has seen. */
  since: number;
  /** The agents at that revision, to be sent first. */
  snapshot?: Agent[];
  load?: boolean;
  progress?: boolean;
}

/**
 * One watcher's place in the history. It makes events only when they are asked for, so a slow one holds no
 * backlog: it falls behind until the history has moved on, and then gets `list_again`.
 */
export class Watcher {
  readonly #log: ChangeLog;
  readonly #loads: Loads;
  readonly #request: WatchRequest;
  #revision: number;
  /** Instances whose load has changed since it was last sent. */
  readonly #reloaded = new Set<string>();
  #loadsDueAt = 0;
  #keepAliveDueAt = 0;
  #wake = (): void => {};

  constructor(log: ChangeLog, loads: Loads, request: WatchRequest) {
    log.history.after(request.since, 0);
    this.#log = log;
    this.#loads = loads;
    this.#request = request;
    this.#revision = request.since;
  }

  /** Batches of events until the signal ends it. An empty batch only shows that the watch is alive. */
  async *batches(signal: AbortSignal): AsyncGenerator<WatchEvent[]> {
    const wake = () => this.#wake();
    const subscriptions = [
      this.#log.onRecordChange(wake),
      this.#request.load ? this.#loads.onReport((id) => this.#noteLoad(id)) : undefined,
    ];
    signal.addEventListener("abort", wake);
    try {
      // A load is sent only when it changes, so one that was missed would otherwise stay wrong for good.
      if (this.#request.load && !this.#request.snapshot)
        for (const id of this.#loads.ids()) this.#noteLoad(id);
      yield* this.#snapshot();
      while (!signal.aborted) {
        const batch = this.#nextChanges() ?? this.#dueLoads() ?? this.#dueKeepAlive();
        if (batch) yield batch;
        else await this.#sleep();
      }
    } finally {
      signal.removeEventListener("abort", wake);
      for (const unsubscribe of subscriptions) unsubscribe?.();
    }
  }

  /** These have no cursor: a snapshot that is cut short must start again. */
  *#snapshot(): Generator<WatchEvent[]> {
    const agents = this.#request.snapshot?.splice(0) ?? [];
    for (let start = 0; start < agents.length; start += BATCH_SIZE) {
      yield agents.slice(start, start + BATCH_SIZE).map((agent) => this.#put(agent, agent.revision));
    }
  }

  #nextChanges(): WatchEvent[] | undefined {
    for (;;) {
      const changes = this.#log.history.after(this.#revision, BATCH_SIZE);
      this.#revision = changes.at(-1)?.revision ?? this.#log.state.revision;
      if (changes.length === 0) return undefined;
      const events = changes.flatMap((change) => this.#eventOf(change) ?? []);
      if (events.length > 0) return events;
    }
  }

  /** What the watcher could not see before, it is not told the end of. */
  #eventOf({ revision, id, before, after }: RecordChange): WatchEvent | undefined {
    const { admits } = this.#request;
    if (after && admits(after.agent)) return this.#put(after.agent, revision, this.#cursor(revision));
    if (before && admits(before.agent))
      return { type: "remove", revision, id, cursor: this.#cursor(revision) };
    return undefined;
  }

  #put(agent: Agent, revision: number, cursor?: string): WatchEvent {
    return { type: "put", revision, id: agent.id, agent: this.#loads.add(agent), cursor };
  }

  #cursor(revision: number): string {
    return formatCursor(this.#log.epoch, revision);
  }

  #watches(id: string): boolean {
    const record = this.#log.state.get("records", id);
    return record !== undefined && this.#request.admits(record.agent);
  }

  #noteLoad(id: string): void {
    if (!this.#watches(id)) return;
    this.#reloaded.add(id);
    if (this.#reloaded.size === 1) this.#wake();
  }

  #dueLoads(): WatchEvent[] | undefined {
    if (this.#reloaded.size === 0 || performance.now() < this.#loadsDueAt) return undefined;
    this.#loadsDueAt = performance.now() + LOAD_PERIOD_MS;
    const ids = [...this.#reloaded].filter((id) => this.#watches(id));
    this.#reloaded.clear();
    return ids.map((id) => ({ type: "load", id, load: this.#loads.of(id) ?? 0 }));
  }

  /** The first is due as soon as the watcher has caught up. */
  #dueKeepAlive(): WatchEvent[] | undefined {
    if (performance.now() < this.#keepAliveDueAt) return undefined;
    this.#keepAliveDueAt = performance.now() + KEEP_ALIVE_MS;
    const revision = this.#revision;
    return this.#request.progress ? [{ type: "progress", revision, cursor: this.#cursor(revision) }] : [];
  }

  async #sleep(): Promise<void> {
    const until = Math.min(this.#keepAliveDueAt, this.#reloaded.size > 0 ? this.#loadsDueAt : Infinity);
    let timer: NodeJS.Timeout | undefined;
    await new Promise<void>((resolve) => {
      this.#wake = resolve;
      timer = setTimeout(resolve, Math.ceil(until - performance.now()));
    });
    clearTimeout(timer);
  }
}
