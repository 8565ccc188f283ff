import { fold } from "../text/fold.js";
import { isStopWord } from "../text/stop-words.js";
import { pairOf, type Term, TermKind, termOf } from "../text/term.js";
import { isUnspaced, tokensOf } from "../text/tokens.js";
import { wordsOf } from "../text/words.js";
import { parameters } from "./parameters.js";

export interface QueryTerm {
  term: Term;
  weight: number;
  /** The word of the request that a match of this term shows, if it is worth showing. */
  word: string | undefined;
}

type AddTerm = (term: Term, weight: number, word?: string) => void;

/** A request's terms. One that comes twice counts once, at its greater weight. */
export function analyseQuery(text: string): QueryTerm[] {
  const terms = new Map<Term, QueryTerm>();
  const add: AddTerm = (term, weight, word) => {
    if (weight > (terms.get(term)?.weight ?? 0)) terms.set(term, { term, weight, word });
  };
  let previous: Term | undefined;
  for (const token of tokensOf(fold(text))) {
    if (isUnspaced(token)) {
      addUnspaced(token, add);
      previous = undefined;
      continue;
    }
    for (const { stem, fragments, isStopWord, isNumber } of wordsOf(token)) {
      if (isStopWord) add(stem, parameters.stopWord);
      else add(stem, isNumber ? parameters.number : 1, token);
      for (const fragment of fragments) add(fragment, parameters.fragment, token);
      if (previous !== undefined) add(pairOf(previous, stem), parameters.wordPair);
      previous = stem;
    }
  }
  return [...terms.values()];
}

let segmenter: Intl.Segmenter | undefined;

/** The segmenter errs, so it only sets weights: every character and pair is looked up whatever it says. */
function addUnspaced(run: string, add: AddTerm): void {
  segmenter ??= new Intl.Segmenter("zh", { granularity: "word" });
  let previousShare = 0;
  for (const { segment: word, index: start } of segmenter.segment(run)) {
    const isStop = isStopWord(word);
    const share = isStop ? parameters.stopWord : 1;
    const shown = isStop ? undefined : word;
    if (start > 0) {
      const pair = termOf(TermKind.characters, run, start - 1, start + 1);
      add(pair, parameters.pairAcrossWords * Math.min(share, previousShare));
    }
    for (let index = start; index < start + word.length; index++) {
      const character = termOf(TermKind.characters, run, index, index + 1);
      add(character, parameters.character * share, word.length === 1 ? shown : undefined);
      if (index === start) continue;
      add(termOf(TermKind.characters, run, index - 1, index + 1), parameters.pairInWord * share, shown);
    }
    previousShare = share;
  }
}
