const SENTENCE_END = /(?<=[。！？；\n])|(?<=[^\d\s][.!?;]['"”)]?|\d[.!?;](?=\s+\p{Lu}))\s+(?=\S)/u;

const CHINESE_LINKS = "然后|接着|随后|之后再|再|同时|并且?|另外|此外|顺便|还要|还想|还有|最后|以及|其次";
const ENGLISH_LINKS = "then|also|finally|lastly|next|afterwards?|after that|additionally";

const BEFORE_LINK = new RegExp(
  [
    `[,，]\\s*(?=${CHINESE_LINKS})`,
    "(?=然后|顺便)",
    `,\\s+(?=(?:and|${ENGLISH_LINKS})\\b)`,
    `\\s(?=and (?:${ENGLISH_LINKS})\\b|as well as\\b)`,
  ].join("|"),
  "i",
);
const OPENING_LINK = new RegExp(
  `^(?:${CHINESE_LINKS}|(?:and |plus,? )?(?:${ENGLISH_LINKS})\\b|and\\b|as well as\\b)[,，\\s]*`,
  "i",
);

const WORD = /\p{Script=Han}|\p{L}+/gu;
const FEWEST_WORDS = 3;

/** A request's sentences, cut again where a word such as 然后 or "and then" starts something new. */
export function clausesOf(text: string): string[] {
  const clauses: string[] = [];
  const pieces = text.split(SENTENCE_END).flatMap((sentence) => sentence.split(BEFORE_LINK));
  for (const piece of pieces.map((one) => one.trim()).filter(Boolean)) {
    const isScrap = (piece.match(WORD)?.length ?? 0) < FEWEST_WORDS;
    clauses.push(isScrap && clauses.length > 0 ? `${clauses.pop()} ${piece}` : piece);
  }
  return clauses;
}

/** The clause without a linking word at its start, or undefined if it has none. */
export function afterLink(clause: string): string | undefined {
  return OPENING_LINK.test(clause) ? clause.replace(OPENING_LINK, "") : undefined;
}
