import type { Agent } from "../../registry/agent.js";
import type { Answer } from "./driver.js";
import { textOf } from "./parts.js";

export type OnText = (text: string, agent: Agent) => void;

/** Hands each new piece of a growing answer to `onText`. */
export class TextFollower {
  readonly #onText: OnText;
  #shown = "";

  constructor(onText: OnText) {
    this.#onText = onText;
  }

  get hasShown(): boolean {
    return this.#shown !== "";
  }

  show({ parts }: Answer, agent: Agent): void {
    const [text, shown] = [textOf(parts), this.#shown];
    if (!text || text === shown) return;
    this.#shown = text;
    // An agent may replace what it has said; the new version then starts on a line of its own.
    this.#onText(text.startsWith(shown) ? text.slice(shown.length) : `\n${text}`, agent);
  }
}
