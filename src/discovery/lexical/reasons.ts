import { skillSlot } from "../profiles.js";
import { saturate } from "./bm25.js";
import { agentFields, skillFields } from "./fields.js";
import { firstPassageOf, type Layout } from "./layout.js";
import { countIn, passageIn, seek } from "./posting-lists.js";

/** A term of the request that some visible profile has. */
export interface FoundTerm {
  word: string | undefined;
  /** Its weight times its rarity. */
  worth: number;
  postings: Uint32Array;
}

export interface Reasons {
  /** Each matching field's part of the score, the greatest first. */
  fields: [name: string, score: number][];
  words: string[];
}

/** Retraces one profile's score with one of its skills, so that scoring itself need keep no notes. */
export function reasonsFor(
  terms: FoundTerm[],
  { boosts }: Layout,
  first: number,
  skillIndex: number | undefined,
): Reasons {
  const sections: [slot: number, fields: { name: string }[]][] = [[first, agentFields]];
  if (skillIndex !== undefined) sections.push([skillSlot(first, skillIndex), skillFields]);
  const scoreByField = new Map<string, number>();
  const words = new Set<string>();
  for (const { word, worth, postings } of terms) {
    let frequency = 0;
    for (const [slot, fields] of sections) {
      for (let index = seek(postings, firstPassageOf(slot)); index < postings.length; index++) {
        const posting = postings[index] as number;
        const field = fields[passageIn(posting) - firstPassageOf(slot)];
        if (!field) break;
        const before = saturate(frequency);
        frequency += countIn(posting) * (boosts[passageIn(posting)] as number);
        scoreByField.set(
          field.name,
          (scoreByField.get(field.name) ?? 0) + worth * (saturate(frequency) - before),
        );
      }
    }
    if (word && frequency > 0) words.add(word);
  }
  return { fields: [...scoreByField].sort(([, a], [, b]) => b - a), words: [...words] };
}
