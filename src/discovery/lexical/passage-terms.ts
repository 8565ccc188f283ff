import { isStopCharacter, withoutChineseFiller } from "../text/common-words.js";
import { fold } from "../text/fold.js";
import { charactersOf, neighboursOf, phraseOf, type Term } from "../text/term.js";
import { isUnspaced, tokensOf } from "../text/tokens.js";
import { wordsOf } from "../text/words.js";
import type { Passage } from "./fields.js";

const CHARACTERS_PER_WORD = 2;

/** Hands each term of a passage to `add`, and returns the passage's length in words. */
export function readTerms({ kind, texts }: Passage, add: (term: Term) => void): number {
  // Examples are worded as requests are, so there even English grammar tells something. So it does in a name.
  const keepsGrammar = kind === "examples" || kind === "name";
  let length = 0;
  for (const text of texts) {
    let previous: Term | undefined;
    let neighbour: Term | undefined;
    const folded = fold(text);
    for (const token of tokensOf(kind === "examples" ? withoutChineseFiller(folded) : folded)) {
      if (isUnspaced(token)) {
        readCharacters(token, add);
        length += token.length / CHARACTERS_PER_WORD;
        previous = neighbour = undefined;
        continue;
      }
      for (const { stem, prefix, wordClass } of wordsOf(token)) {
        if (wordClass === "stopWord" && !keepsGrammar) continue;
        length++;
        add(stem);
        if (prefix !== undefined) add(prefix);
        if (keepsGrammar && previous !== undefined) add(phraseOf(previous, stem));
        previous = stem;
        if (wordClass === "stopWord") continue;
        if (neighbour !== undefined) add(neighboursOf(neighbour, stem));
        neighbour = stem;
      }
    }
  }
  return length;
}

/** Characters and pairs: quicker than cutting the run into words, and it cannot lose one. */
function readCharacters(run: string, add: (term: Term) => void): void {
  for (let index = 0; index < run.length; index++) {
    if (!isStopCharacter(run, index)) add(charactersOf(run, index, 1));
    if (index > 0) add(charactersOf(run, index - 1, 2));
  }
}
