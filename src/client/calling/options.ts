import type { Labels } from "../../description/model.js";
import type { Filters } from "../../discovery/filter-schema.js";
import { HuangyeError } from "../../errors.js";
import type { SearchOptions } from "../registry-client.js";
import type { OnText } from "./follow.js";

/** Node would fire a longer timer at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export interface Patience {
  /** How long all attempts together may take, in milliseconds. Two minutes by default. */
  timeout?: number;
  /** Stops the wait, for the registry or the agent. */
  signal?: AbortSignal;
}

export interface Delivery extends Patience {
  /** How long one instance may take. By default only `timeout` limits it. */
  attemptTimeout?: number;
  /** Whether the request may be sent twice. By default, what the capability declares. */
  idempotent?: boolean;
  /** When an idempotent request that has no answer yet also goes to another instance; `false` for never. */
  hedgeAfter?: number | false;
  /** Instances with these labels come first, such as `{ zone: "a" }` or `"zone=a"`. */
  prefer?: Labels | string;
}

export interface Listening {
  /** Gets the answer's text piece by piece, streamed if the agent can. */
  onText?: OnText;
  /** Whether to wait until the task ends or needs input. `get` does not by default; the others do. */
  wait?: boolean;
}

export interface CallOptions extends Delivery, Omit<Filters, "capability"> {
  /** For plain HTTP: where the capability is served, under the agent's address. */
  path?: string;
}

export interface SendOptions extends Delivery, Listening {
  /** The HTTP skill or MCP tool that takes the message, if several could. */
  capability?: string;
  /** With an identity code: the instances to choose among. */
  filters?: Filters;
}

export interface AskOptions extends Delivery, Listening, SearchOptions {
  /** The tool to call on an MCP server whose record lists none. */
  tool?: string;
}

export type GetOptions = Patience & Listening;

/** Parts the options that say how to deliver a request from those that say to whom. */
export function splitOptions<T extends Delivery & Listening>(options: T) {
  const { timeout, signal, attemptTimeout, idempotent, hedgeAfter, prefer, onText, wait, ...rest } = options;
  return [{ timeout, signal, attemptTimeout, idempotent, hedgeAfter, prefer, onText, wait }, rest] as const;
}

/** Calls back after so many milliseconds, of which `Infinity` is allowed. */
export function startTimer(milliseconds: number, callback: () => void): NodeJS.Timeout {
  return setTimeout(callback, Math.min(milliseconds, LONGEST_TIMER_MS));
}

export function checkDurations({ timeout, attemptTimeout, hedgeAfter }: Delivery): void {
  for (const [name, value] of Object.entries({ timeout, attemptTimeout, hedgeAfter })) {
    if (value === undefined || value === false || value > 0) continue;
    throw new HuangyeError("invalid_request", `${name} must be a number of milliseconds above 0.`);
  }
}
