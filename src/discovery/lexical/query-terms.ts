import { isStopCharacter } from "../text/common-words.js";
import { fold } from "../text/fold.js";
import { charactersOf, neighboursOf, phraseOf, type Term } from "../text/term.js";
import { isUnspaced, segmentsOf, tokensOf } from "../text/tokens.js";
import { classOf, type WordClass, wordsOf } from "../text/words.js";
import { parameters } from "./parameters.js";

export interface QueryTerm {
  term: Term;
  weight: number;
  /** Of the word that it comes from; for a pair of words, of the second. */
  wordClass: WordClass;
  /** The word of the request to show when this term matches. */
  word: string | undefined;
}

/** An apostrophe inside a word opens and closes nothing. */
const QUOTATION = /((?<!\w)'[^']{1,200}'(?!\w)|"[^"]{1,200}"|“[^”]{1,200}”)/;

/** A request's terms, each once, at the greatest weight that it has anywhere. */
export function queryTermsOf(text: string): QueryTerm[] {
  const reader = new QueryReader();
  const pieces = fold(text).split(QUOTATION).map(tokensOf);
  const hasUnquoted = pieces.some((tokens, index) => index % 2 === 0 && tokens.length > 0);
  pieces.forEach((tokens, index) => {
    for (const token of tokens) reader.read(token, index % 2 === 1 && hasUnquoted ? parameters.quoted : 1);
  });
  return [...reader.terms.values()];
}

/** The counterpart of `readTerms`, which gives a passage the same terms without weights. */
class QueryReader {
  readonly terms = new Map<Term, QueryTerm>();
  #wordCount = 0;
  #emphasis = 1;
  #wordClass: WordClass = "contentWord";
  #previous: Term | undefined;
  #neighbour: Term | undefined;

  read(token: string, emphasis: number): void {
    this.#emphasis = emphasis / (1 + parameters.fading * Math.log1p(this.#wordCount / 10));
    if (isUnspaced(token)) this.#readUnspaced(token);
    else this.#readSpaced(token);
  }

  #readSpaced(token: string): void {
    this.#wordCount++;
    for (const { stem, prefix, wordClass } of wordsOf(token)) {
      this.#wordClass = wordClass;
      this.#add(stem, parameters[wordClass], token);
      if (prefix !== undefined) this.#add(prefix, parameters.prefix, token);
      if (this.#previous !== undefined) this.#add(phraseOf(this.#previous, stem), parameters.phrase);
      this.#previous = stem;
      if (wordClass === "stopWord") continue;
      if (this.#neighbour !== undefined)
        this.#add(neighboursOf(this.#neighbour, stem), parameters.neighbours);
      this.#neighbour = stem;
    }
  }

  /** Segmentation errs, so it only sets weights: the same terms are looked up whatever it says. */
  #readUnspaced(run: string): void {
    this.#previous = this.#neighbour = undefined;
    let start = 0;
    let previousWeight = 0;
    for (const word of segmentsOf(run)) {
      this.#wordClass = classOf(word);
      const weight = parameters[this.#wordClass];
      if (start > 0) {
        this.#add(
          charactersOf(run, start - 1, 2),
          parameters.pairAcrossWords * Math.min(weight, previousWeight),
        );
      }
      for (let index = 0; index < word.length; index++) {
        if (!isStopCharacter(word, index)) {
          this.#add(
            charactersOf(word, index, 1),
            parameters.character * weight,
            word.length === 1 ? word : undefined,
          );
        }
        if (index > 0) this.#add(charactersOf(word, index - 1, 2), parameters.pairInWord * weight, word);
      }
      start += word.length;
      previousWeight = weight;
      this.#wordCount++;
    }
  }

  #add(term: Term, baseWeight: number, word?: string): void {
    const weight = baseWeight * this.#emphasis;
    if (weight <= (this.terms.get(term)?.weight ?? 0)) return;
    const wordClass = this.#wordClass;
    this.terms.set(term, { term, weight, wordClass, word: wordClass === "stopWord" ? undefined : word });
  }
}
