import { stemmer } from "stemmer";
import { isStopWord } from "./stop-words.js";
import { type Term, TermKind, termOf } from "./term.js";

export interface Word {
  stem: Term;
  /** Pieces that related words share where their stems differ. */
  fragments: Term[];
  isStopWord: boolean;
  isNumber: boolean;
}

const PART = /\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?!\p{Ll})|\p{Lu}?[^\p{Lu}\p{N}]+|\p{N}+/gu;
const ACCENTS = /[\u0300-\u036f]/g;

function toWord(spelling: string): Word {
  const text = spelling.toLowerCase().normalize("NFD").replace(ACCENTS, "");
  const stem = stemmer(text);
  const isNumber = /^\d+$/.test(text);
  const fragments: Term[] = [];
  if (!isNumber && !isStopWord(text) && text.length >= 4)
    fragments.push(termOf(TermKind.fragment, text.slice(0, 4)));
  return { stem: termOf(TermKind.stem, stem), fragments, isStopWord: isStopWord(text), isNumber };
}

// Stemming is most of the cost of indexing. Emptying a full map is cheaper than tracking what was used last.
const MAX_REMEMBERED = 50_000;
const remembered = new Map<string, Word[]>();

/** The words in a token: `getPDFPage` has `get`, `pdf`, `page` and, last, the whole. */
export function wordsOf(token: string): Word[] {
  let words = remembered.get(token);
  if (!words) {
    const parts = token.match(PART) ?? [];
    words = (parts.length > 1 ? [...parts, token] : [token]).map(toWord);
    if (remembered.size >= MAX_REMEMBERED) remembered.clear();
    remembered.set(token, words);
  }
  return words;
}
