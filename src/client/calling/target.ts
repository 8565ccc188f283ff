import type { Endpoint } from "../../description/model.js";
import { isHttpUrl, type Network } from "../../network/network.js";
import type { Agent } from "../../registry/agent.js";
import type { Reply } from "./reply.js";

/** One place to send a request to: an instance, at one of its endpoints. */
export interface Target {
  agent: Agent;
  endpoint: Endpoint;
}

export interface Call {
  text: string;
  /** The media types that the caller wants back; empty means any. */
  accept: string[];
  stream: boolean;
  network: Network;
  signal: AbortSignal;
}

/**
 * Calls an agent in one protocol and yields the reply as it grows, at least once.
 * Throws `NotSent` if the request cannot have reached the agent.
 */
export type Driver = (target: Target, call: Call) => AsyncGenerator<Reply>;

/** The one failure after which another agent may be asked. */
export class NotSent extends Error {
  constructor(cause: unknown) {
    super("Nothing was sent.", { cause });
  }
}

/** The origins that a record lists, and so the only ones that its agent may redirect to. */
export function originsOf({ description }: Agent): string[] {
  return description.endpoints.filter(({ url }) => isHttpUrl(url)).map(({ url }) => new URL(url).origin);
}

export function describeTarget({ agent, endpoint }: Target): string {
  return `"${agent.description.name}" at ${endpoint.url}`;
}
