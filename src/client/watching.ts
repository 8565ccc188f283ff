import { setTimeout as sleep } from "node:timers/promises";
import { ExponentialBackoff, type IBackoff } from "cockatiel";
import { EventSourceParserStream } from "eventsource-parser/stream";
import type { Input } from "../api/contracts/index.js";
import { hasCode } from "../errors.js";
import { KEEP_ALIVE_MS, type WatchEvent as SentEvent } from "../registry/watch-event.js";
import { type Connection, isOutage } from "./connection.js";

/** `reset`: a snapshot follows, so forget what came before. The next `progress` ends it. */
export type WatchEvent = SentEvent | { type: "reset" };

export interface WatchOptions extends Omit<Input<"watch">, "progress"> {
  /** Ends the watch. */
  signal?: AbortSignal;
  /** Hears of each failure to reach the registry. The watch keeps trying. */
  onOutage?: (error: unknown) => void;
  /** Whether waiting for the registry to come back keeps the process alive. By default it does. */
  ref?: boolean;
}

const SILENCE_MS = 3 * KEEP_ALIVE_MS;

const backoff = new ExponentialBackoff({ initialDelay: 100, maxDelay: 5000 });

/**
 * Every change in order, across broken connections and restarts. If the registry no longer has the changes in
 * between, it starts again from a snapshot or, if none was asked for, throws `list_again`.
 */
export async function* watch(connection: Connection, options: WatchOptions): AsyncGenerator<WatchEvent> {
  const { signal, onOutage, ref, ...input } = options;
  let since = input.since;
  let delay: IBackoff<unknown> | undefined;
  while (!signal?.aborted) {
    let isSnapshot = input.snapshot && !since;
    try {
      for await (const event of eventsOf(connection, { ...input, since, progress: true }, signal)) {
        if (isSnapshot) yield { type: "reset" };
        isSnapshot = false;
        if (event.type === "progress") delay = undefined;
        if ("cursor" in event) since = event.cursor ?? since;
        yield event;
      }
    } catch (error) {
      if (signal?.aborted) return;
      if (hasCode(error, "list_again") && input.snapshot) since = undefined;
      else if (isOutage(error) || hasCode(error, "rate_limited")) onOutage?.(error);
      else throw error;
    }
    delay = (delay ?? backoff).next(undefined);
    await sleep(delay.duration, undefined, { signal, ref }).catch(() => {});
  }
}

/** The events of one connection. One that breaks or falls silent just ends. */
async function* eventsOf(
  connection: Connection,
  input: Input<"watch">,
  signal?: AbortSignal,
): AsyncGenerator<SentEvent> {
  const ended = new AbortController();
  const end = () => ended.abort();
  signal?.addEventListener("abort", end);
  const silence = setTimeout(end, SILENCE_MS).unref();
  try {
    const body = await connection.open("watch", input, ended.signal);
    const messages = body
      .pipeThrough(new TextDecoderStream())
      .pipeThrough(new EventSourceParserStream())
      .getReader();
    for (;;) {
      const message = (await messages.read().catch(() => undefined))?.value;
      if (!message) return;
      silence.refresh();
      yield { type: message.event, ...JSON.parse(message.data), ...(message.id && { cursor: message.id }) };
    }
  } finally {
    clearTimeout(silence);
    signal?.removeEventListener("abort", end);
    end();
  }
}
