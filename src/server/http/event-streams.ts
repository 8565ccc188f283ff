import { once } from "node:events";
import type { ServerResponse } from "node:http";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import type { EventSource } from "../../api/contracts/contract.js";
import { enforceLimit, type Limits } from "../../limits.js";
import { type Gate, type HttpContext, meterOf } from "./gate.js";

/** A reader that takes nothing for this long is dropped. */
const STALL_MS = 30_000;

export interface StreamedEvent {
  type: string;
  cursor?: string;
}

/** The open server-sent event streams. */
export class EventStreams {
  readonly #gate: Gate;
  readonly #limits: Limits;
  readonly #open = new Set<AbortController>();
  readonly #countByCaller = new Map<string, number>();

  constructor(gate: Gate, limits: Limits) {
    this.#gate = gate;
    this.#limits = limits;
  }

  /** Ends them all. Readers resume from their last event, here or elsewhere. */
  async close(): Promise<void> {
    for (const stream of this.#open) stream.abort();
  }

  async send(context: HttpContext, source: EventSource<StreamedEvent>): Promise<Response> {
    const { outgoing } = context.env;
    const caller = meterOf(context);
    if (this.#gate.holderOf(context)?.role !== "admin") {
      enforceLimit(this.#limits, "watches", (this.#countByCaller.get(caller) ?? 0) + 1);
    }

    const stream = new AbortController();
    if (outgoing.closed) stream.abort();
    outgoing.on("close", () => stream.abort());
    outgoing.writeHead(200, {
      "content-type": "text/event-stream",
      "cache-control": "no-store",
      // Tells nginx not to hold events back.
      "x-accel-buffering": "no",
      connection: "close",
    });
    this.#open.add(stream);
    this.#count(caller, 1);
    try {
      for await (const events of source.batches(stream.signal)) {
        // A token may be revoked, or expire, while its stream is open.
        this.#gate.holderOf(context);
        if (!outgoing.write(events.map(frameOf).join("") || ":\n\n")) await drained(outgoing, stream.signal);
      }
      outgoing.end();
    } catch {
      // Whatever the cause, the reader learns it from the answer to its next request.
      outgoing.destroy();
    } finally {
      this.#open.delete(stream);
      this.#count(caller, -1);
    }
    return RESPONSE_ALREADY_SENT;
  }

  #count(caller: string, change: number): void {
    const count = (this.#countByCaller.get(caller) ?? 0) + change;
    if (count > 0) this.#countByCaller.set(caller, count);
    else this.#countByCaller.delete(caller);
  }
}

function frameOf({ type, cursor, ...data }: StreamedEvent): string {
  return `event: ${type}\n${cursor ? `id: ${cursor}\n` : ""}data: ${JSON.stringify(data)}\n\n`;
}

async function drained(outgoing: ServerResponse, signal: AbortSignal): Promise<void> {
  const timer = setTimeout(() => outgoing.destroy(), STALL_MS);
  await once(outgoing, "drain", { signal }).finally(() => clearTimeout(timer));
}
