import { stemmer } from "stemmer";
import { isDetail, stopWords, vagueWords } from "./common-words.js";
import { type Term, TermKind, termOf } from "./term.js";

export type WordClass = "stopWord" | "vagueWord" | "detail" | "contentWord";

export interface Word {
  stem: Term;
  /** The first letters, which related words share where their stems differ: `analyse` and `analytics`. */
  prefix: Term | undefined;
  wordClass: WordClass;
}

const PREFIX_LENGTH = 4;
const vagueStems = new Set([...vagueWords].map((word) => stemmer(word)));

/** Takes a folded word in lower case. */
export function classOf(word: string, stem = word): WordClass {
  if (stopWords.has(word)) return "stopWord";
  if (vagueStems.has(stem)) return "vagueWord";
  return isDetail(word) ? "detail" : "contentWord";
}

function toWord(spelling: string): Word {
  const text = spelling
    .toLowerCase()
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "");
  const stem = stemmer(text);
  const wordClass = classOf(text, stem);
  const hasPrefix = wordClass === "contentWord" && text.length >= PREFIX_LENGTH;
  return {
    stem: termOf(TermKind.stem, stem),
    prefix: hasPrefix ? termOf(TermKind.prefix, text, 0, PREFIX_LENGTH) : undefined,
    wordClass,
  };
}

/** `URLs`, `PDF`, `Page` or `page`, and digits. */
const PART = /\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?!\p{Ll})|\p{Lu}?[^\p{Lu}\p{N}]+|\p{N}+/gu;

// Stemming is most of the cost of indexing. Emptying a full map is cheaper than tracking what was used last.
const MAX_REMEMBERED = 50_000;
const MAX_REMEMBERED_LENGTH = 40;
const remembered = new Map<string, Word[]>();

/** The words in a token: `getPDFPage` has `get`, `pdf`, `page` and, last, the whole. */
export function wordsOf(token: string): Word[] {
  let words = remembered.get(token);
  if (!words) {
    const parts = token.match(PART) ?? [];
    words = (parts.length > 1 ? [...parts, token] : [token]).map(toWord);
    if (remembered.size >= MAX_REMEMBERED) remembered.clear();
    // A copy, because a substring can keep its whole text in memory.
    if (token.length <= MAX_REMEMBERED_LENGTH) remembered.set([...token].join(""), words);
  }
  return words;
}
