import { defaultLimits } from "../../limits.js";
import type { GuardedRequest, Network } from "../network.js";

/** One try at an address. It throws what is wrong. */
export type Attempt = (signal: AbortSignal) => Promise<void>;

export interface ProbeReply {
  ok: boolean;
  status: number;
  headers: Headers;
  isEventStream: boolean;
  /** The body, if it was asked for and is a JSON object. */
  json?: Record<string, unknown>;
}

/** It never waits for the end of an event stream, which may have none. */
export async function request(
  network: Network,
  url: string,
  { wantsJson, ...init }: Omit<GuardedRequest, "maxBytes"> & { wantsJson?: boolean },
): Promise<ProbeReply> {
  const response = await network.fetch(url, { ...init, maxBytes: defaultLimits.documentBytes });
  const { ok, status, headers } = response;
  const isEventStream = /^text\/event-stream/i.test(headers.get("content-type") ?? "");
  if (!wantsJson || isEventStream) {
    await response.body?.cancel();
    return { ok, status, headers, isEventStream };
  }
  return { ok, status, headers, isEventStream, json: objectIn(await response.text()) };
}

/** The parser's own error would quote the body. */
function objectIn(text: string): Record<string, unknown> | undefined {
  try {
    const value = JSON.parse(text);
    return typeof value === "object" && value !== null ? value : undefined;
  } catch {
    return undefined;
  }
}

/** A server that asks for credentials is alive. */
export function wantsCredentials({ status }: ProbeReply): boolean {
  return status === 401 || status === 403;
}
