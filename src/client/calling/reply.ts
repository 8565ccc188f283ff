import type { Agent } from "../../registry/agent.js";
import type { Answer, ReplyState } from "./driver.js";
import { type Handle, handleFor } from "./handle.js";
import { type Part, textOf } from "./parts.js";
import type { Target } from "./target.js";

export interface Reply {
  /** The instance that answered. */
  agent: Agent;
  state: ReplyState;
  /** All parts as text: data as JSON, and a file as a line that names it. */
  text: string;
  parts: Part[];
  handle: Handle;
}

export function replyOf(target: Target, answer: Answer): Reply {
  const { state, parts } = answer;
  return { agent: target.agent, state, text: textOf(parts), parts, handle: handleFor(target, answer) };
}
