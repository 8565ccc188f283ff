/** Scripts whose words are not set apart by spaces: Thai and Lao, Burmese, Khmer, kana, Han and Hangul. */
const UNSPACED =
  "\\u0e01-\\u0eff\\u1000-\\u109f\\u1780-\\u17d3\\u3005\\u3007\\u3041-\\u30fa\\u30fc\\u3400-\\u9fff\\uac00-\\ud7a3\\u{20000}-\\u{323af}";
const TOKEN = new RegExp(`[${UNSPACED}]+|[[\\p{L}\\p{N}\\p{M}]--[${UNSPACED}]]+`, "gv");
const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`, "u");

/** Cuts folded text into words of spaced scripts and whole runs of unspaced ones. */
export function tokensOf(text: string): string[] {
  return text.match(TOKEN) ?? [];
}

export function isUnspaced(token: string): boolean {
  return token.charCodeAt(0) > 0x7f && STARTS_UNSPACED.test(token);
}

// On Node 20 each segment costs a copy of the whole input, so a long run goes in piece by piece.
const PIECE = /.{1,200}/gu;
let segmenter: Intl.Segmenter | undefined;

/** The likely words of an unspaced run. Too slow for descriptions, but quick enough for a request. */
export function segmentsOf(run: string): string[] {
  segmenter ??= new Intl.Segmenter("zh", { granularity: "word" });
  const words: string[] = [];
  for (const [piece] of run.matchAll(PIECE)) {
    for (const { segment } of segmenter.segment(piece)) words.push(segment);
  }
  return words;
}
