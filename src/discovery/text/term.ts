/**
 * A term is a 32-bit hash of its text, so the index keeps no vocabulary and most terms need no string.
 * Among a million terms, about one word of a request in 4,000 meets a stranger's hash.
 */
export type Term = number;

/** Each kind hashes apart from the others. */
export const TermKind = { stem: 1, prefix: 2, characters: 3, name: 4 } as const;
type TermKind = (typeof TermKind)[keyof typeof TermKind];

function mix(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x9e3779b1);
  return product ^ (product >>> 15);
}

export function termOf(kind: TermKind, text: string, start = 0, end = text.length): Term {
  let hash = mix(0x811c9dc5, kind);
  for (let index = start; index < end; index++) hash = mix(hash, text.charCodeAt(index));
  return hash;
}

/** The term for one word straight after another. */
export function phraseOf(first: Term, second: Term): Term {
  return mix(mix(first, 0x10000), second);
}

/** The term for two words side by side in either order, so that `dam height` meets `height of a dam`. */
export function neighboursOf(one: Term, other: Term): Term {
  return mix(mix(Math.min(one, other), 0x10001), Math.max(one, other));
}

export function charactersOf(run: string, start: number, count: 1 | 2): Term {
  return termOf(TermKind.characters, run, start, start + count);
}
