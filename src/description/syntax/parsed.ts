import type { Message } from "../messages.js";
import { messages } from "../messages.js";

export interface Parsed {
  syntax: "json" | "yaml";
  /** A plain JSON value that nothing else refers to. */
  value: unknown;
  /** The same tree with its numbers as they were written: `1.10` is "1.10". Few documents need it. */
  spelled(): unknown;
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}

const WIDE_PUNCTUATION = /[：，“”‘’｛｝［］【】\u3000\u00a0\u200b\ufeff]/;

/** A Chinese input method or a word processor is the likeliest cause of a fault beside such characters. */
export function blameWidePunctuation(excerpt: string): Message | undefined {
  return WIDE_PUNCTUATION.test(excerpt) ? messages.widePunctuation : undefined;
}
