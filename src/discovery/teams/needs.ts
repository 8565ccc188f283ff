import { afterLink, clausesOf } from "../text/clauses.js";
import { stopWords } from "../text/common-words.js";

export interface Need {
  text: string;
  /** A word such as 然后 or "then" says that it is something further. Otherwise it may only go on with the last. */
  isAnnounced: boolean;
}

const ASKS =
  /^(?:please|kindly|(?:can|could|would|will) you|help|let's|first\b)|^(?:请|麻烦|帮|能不能|能否|可以|首先)|[吗呢?？]$/i;
const WISHES =
  /^(?:(?:i|we)(?: also)? (?:need|want|require|would like)|i'd(?: also)? like)\b|^我们?还?[想要需]/i;

/** An English order starts with its verb, where a remark starts with "I", "the" or "it". */
function isOrder(clause: string): boolean {
  const [first] = /^[a-z]+(?=[ '])/.exec(clause.toLowerCase()) ?? [];
  return first !== undefined && (!stopWords.has(first) || /^(get|give|let|make|show|tell)$/.test(first));
}

/** "…, and phone number" ends a list. "…, and book a room" does not. */
function continuesList(clause: string, before: string): boolean {
  const [, rest] = /^and (?!then|also|finally|lastly|next|after|additionally)(.*)/is.exec(clause) ?? [];
  if (rest === undefined || WISHES.test(rest)) return false;
  return before.replace(/^\w+,/, "").includes(",") || !(isOrder(rest) || ASKS.test(rest.replace(/\?$/, "")));
}

/** The things that a request asks for, in order. Remarks stay with the need that they explain. */
export function needsOf(request: string): Need[] {
  const needs: Need[] = [];
  /** The last need has only been led up to, by a remark or a wish: the order that follows spells it out. */
  let isOpen = false;
  const clauses = clausesOf(request);
  for (const [at, clause] of clauses.entries()) {
    const last = needs.at(-1);
    if (last && continuesList(clause, clauses[at - 1] ?? "")) {
      last.text = joined(last.text, clause);
      continue;
    }
    const linked = afterLink(clause);
    const text = linked || clause;
    const isWish = WISHES.test(text);
    const asks = !isWish && (ASKS.test(text) || isOrder(text));
    if (!last || linked !== undefined || (!isOpen && (asks || isWish))) {
      needs.push({ text, isAnnounced: linked !== undefined });
      isOpen = !asks;
    } else {
      last.text = joined(last.text, text);
      isOpen &&= !asks;
    }
  }
  return needs.length > 0 ? needs : [{ text: request, isAnnounced: false }];
}

export function joined(first: string, second: string): string {
  return `${first} ${second}`;
}
