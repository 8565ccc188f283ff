import type { Endpoint } from "../../description/model.js";
import type { Agent } from "../../registry/agent.js";

export type Part = ({ text: string } | { data: unknown } | { url: string } | { base64: string }) & {
  mediaType?: string;
  filename?: string;
};

export type ReplyState =
  | "working"
  | "completed"
  | "input-required"
  | "auth-required"
  | "failed"
  | "rejected"
  | "canceled"
  | "unknown";

/** Where a conversation is held, as plain JSON. */
export interface Handle {
  agentId: string;
  /** As it was called: the record's address, with what the live card added. */
  endpoint: Endpoint;
  contextId?: string;
  taskId?: string;
}

export interface Reply {
  /** The instance that answered. */
  agent: Agent;
  state: ReplyState;
  /** All parts as text: data as JSON, and a file as a line that names it. */
  text: string;
  parts: Part[];
  handle: Handle;
}

export function textOfPart(part: Part): string {
  if ("text" in part) return part.text;
  if ("data" in part) return JSON.stringify(part.data, null, 2);
  const details = [part.filename, part.mediaType, "url" in part ? part.url : undefined];
  return `[${["file", ...details].filter(Boolean).join(" ")}]`;
}
