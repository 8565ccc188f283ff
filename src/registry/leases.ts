import type { ChangeLog } from "./change-log.js";
import { dropRecord } from "./records.js";

/** A timer that is later than this shows that the registry itself stood still. */
const STALL_MS = 1000;
const RETRY_MS = 1000;

interface Lease {
  ttlMs: number;
  deadline: number;
  /** Node keeps the timers of one duration in a list, so a live lease costs nothing and a renewal next to nothing. */
  timer: NodeJS.Timeout;
  /** `excused`: given another period after a stall. `expired`: its removal is on the way to the disk. */
  state: "live" | "excused" | "lapsed" | "expired";
}

/** The deadlines of leased records. They are in memory alone: only an expiry is a change. */
export class Leases {
  readonly #log: ChangeLog;
  readonly #leases = new Map<string, Lease>();
  #running = false;

  constructor(log: ChangeLog) {
    this.#log = log;
    log.onRecordChange(({ id, before, after }) => {
      if (this.#running && before?.agent.ttl !== after?.agent.ttl) this.#grant(id, after?.agent.ttl);
    });
  }

  /** Gives every lease one full period from now, since nobody could renew while the registry was away. */
  start(): void {
    this.#running = true;
    for (const [id, { agent }] of this.#log.state.entries("records")) this.#grant(id, agent.ttl);
  }

  stop(): void {
    this.#running = false;
    for (const id of this.#leases.keys()) this.#grant(id, undefined);
  }

  /** False if it is too late. A record without a lease has nothing to renew. */
  renew(id: string): boolean {
    const lease = this.#leases.get(id);
    if (lease?.state === "expired") return false;
    if (lease) extend(lease, "live");
    return true;
  }

  #grant(id: string, ttl: number | undefined): void {
    clearTimeout(this.#leases.get(id)?.timer);
    this.#leases.delete(id);
    if (ttl === undefined) return;
    const ttlMs = Math.ceil(ttl * 1000);
    const timer = setTimeout(() => this.#lapse(id, lease), ttlMs).unref();
    const lease: Lease = { ttlMs, deadline: performance.now() + ttlMs, timer, state: "live" };
    this.#leases.set(id, lease);
  }

  #lapse(id: string, lease: Lease): void {
    if (lease.state === "live" && performance.now() - lease.deadline > STALL_MS) {
      extend(lease, "excused");
    } else {
      lease.state = "lapsed";
      this.#expire(id, lease);
    }
  }

  /** The write is decided a turn later, so a heartbeat that is already in a socket still counts. */
  #expire(id: string, lease: Lease): void {
    this.#log
      .write((draft) => {
        const isCurrent = this.#leases.get(id) === lease && draft.get("records", id)?.agent.ttl !== undefined;
        if (lease.state !== "lapsed" || !isCurrent) return;
        lease.state = "expired";
        dropRecord(draft, id);
      })
      .catch(() => {
        // The database is away. Until it is back, a heartbeat can still save the lease.
        if (lease.state === "expired") lease.state = "lapsed";
        setTimeout(() => this.#running && this.#expire(id, lease), RETRY_MS).unref();
      });
  }
}

function extend(lease: Lease, state: Lease["state"]): void {
  lease.state = state;
  lease.deadline = performance.now() + lease.ttlMs;
  lease.timer.refresh();
}
