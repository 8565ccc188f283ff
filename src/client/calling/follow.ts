import { HuangyeError } from "../../errors.js";
import type { Reply } from "./reply.js";

/** Waits for the whole reply, and hands each new piece of its text to `onText`. */
export async function follow(
  replies: AsyncIterable<Reply>,
  onText?: (text: string, agent: Reply["agent"]) => void,
): Promise<Reply> {
  let latest: Reply | undefined;
  let shown = "";
  for await (latest of replies) {
    const { text, agent } = latest;
    if (!text || text === shown) continue;
    // An agent may replace what it has said; the new version then starts on a line of its own.
    onText?.(text.startsWith(shown) ? text.slice(shown.length) : `\n${text}`, agent);
    shown = text;
  }
  if (!latest) throw new HuangyeError("agent_failed", "The agent gave no reply.");
  return latest;
}
