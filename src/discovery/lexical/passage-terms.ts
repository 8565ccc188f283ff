import { fold } from "../text/fold.js";
import { pairOf, type Term, TermKind, termOf } from "../text/term.js";
import { isUnspaced, tokensOf } from "../text/tokens.js";
import { wordsOf } from "../text/words.js";
import type { Passage } from "./fields.js";

/**
 * Hands each term of a passage to `add`, and returns the passage's length in words.
 * Unspaced text gives every character and pair of characters, so that no segmentation can lose a word.
 */
export function readTerms({ kind, texts }: Passage, add: (term: Term) => void): number {
  // Examples are worded as requests are, so there even the grammar tells something.
  const keepsPhrasing = kind === "examples";
  let length = 0;
  for (const text of texts) {
    let previous: Term | undefined;
    for (const token of tokensOf(fold(text))) {
      if (isUnspaced(token)) {
        for (let index = 0; index < token.length; index++) {
          add(termOf(TermKind.characters, token, index, index + 1));
          if (index > 0) add(termOf(TermKind.characters, token, index - 1, index + 1));
        }
        length += token.length / 2;
        previous = undefined;
        continue;
      }
      for (const { stem, fragments, isStopWord } of wordsOf(token)) {
        if (keepsPhrasing && previous !== undefined) add(pairOf(previous, stem));
        previous = stem;
        if (isStopWord && !keepsPhrasing) continue;
        add(stem);
        for (const fragment of fragments) add(fragment);
        length++;
      }
    }
  }
  return length;
}
