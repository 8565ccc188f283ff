import type { Skill } from "../../description/model.js";
import type { Line } from "./line.js";
import type { Part } from "./parts.js";

export const replyStates = [
  "working",
  "completed",
  "input-required",
  "auth-required",
  "failed",
  "rejected",
  "canceled",
  "unknown",
] as const;
export type ReplyState = (typeof replyStates)[number];

/** What it takes to call a skill of a record, or a tool of a live MCP server. */
export type Operation = Pick<Skill, "skillId" | "path" | "inputSchema" | "outputSchema">;

/** What an agent has said, in any protocol. */
export interface Answer {
  state: ReplyState;
  parts: Part[];
  operation?: Operation;
  contextId?: string;
  taskId?: string;
}

export interface Waiting {
  /** Whether to go on until the task ends or needs input. */
  wait: boolean;
  /** Hears the answer as it grows. Asks for a stream, where the agent has one. */
  onProgress?: (answer: Answer) => void;
}

export interface Request extends Waiting {
  parts: Part[];
  /** The media types that the caller wants back. */
  accept?: string[];
  /** Overrides a plain HTTP skill's path. */
  path?: string;
  contextId?: string;
  /** The task that this message continues. */
  taskId?: string;
}

/** Speaks one protocol for one client. An error that is no `Failure` is classed by `toFailure`. */
export interface Driver {
  send(line: Line, request: Request, signal: AbortSignal): Promise<Answer>;
  /** Only where the protocol has tasks. */
  tasks?: {
    get(line: Line, taskId: string, waiting: Waiting, signal: AbortSignal): Promise<Answer>;
    cancel(line: Line, taskId: string, signal: AbortSignal): Promise<Answer>;
  };
  close?(): Promise<void>;
}
