import { Unreadable } from "../findings.js";
import { messages } from "../messages.js";
import { blameWidePunctuation, lineAt, type Parsed } from "./parsed.js";

// The closing quote is optional, so that an unclosed string is scanned once, not once for each quote in it.
const STRING = String.raw`"[^"\\]*(?:\\[^][^"\\]*)*"?`;
const NUMBER = String.raw`-?\d[\d.eE+-]*`;
const STRINGS_AND_NUMBERS = new RegExp(`${STRING}|${NUMBER}`, "g");
const SCALARS = new RegExp(`${STRING}|${NUMBER}|true|false|null`, "g");
const KEYS_AND_BRACES = new RegExp(String.raw`(${STRING})(\s*:)?|[{}]`, "g");

export function parseJson(text: string): Parsed {
  return { syntax: "json", value: parseOrExplain(text), spelled: () => JSON.parse(quoteNumbers(text)) };
}

/** JSON.parse lets the last of two equal keys win in silence. `keyCount` is how many keys it kept. */
export function refuseDuplicateKeys(text: string, keyCount: number): void {
  if ((text.match(/"\s*:/g)?.length ?? 0) === keyCount) return;
  const open: Set<string>[] = [];
  for (const { 0: token, 1: string = "", 2: colon, index } of text.matchAll(KEYS_AND_BRACES)) {
    if (token === "{") open.push(new Set());
    if (token === "}") open.pop();
    if (!colon) continue;
    const key: string = JSON.parse(string);
    if (open.at(-1)?.has(key)) throw new Unreadable(messages.duplicateKey, lineAt(text, index));
    open.at(-1)?.add(key);
  }
}

function parseOrExplain(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // The engine's own message quotes the text, secrets and all.
    const position = /at position (\d+)(?: \(.*\))?$/.exec((error as Error).message)?.[1];
    const offset = position ? Number(position) : findStrayToken(text);
    const message = blameWidePunctuation(text.charAt(offset)) ?? messages.badJson;
    throw new Unreadable(message, lineAt(text, offset));
  }
}

/** For the faults that the engine gives no position: a character or a comma that cannot stand where it does. */
function findStrayToken(text: string): number {
  const skeleton = text.replace(SCALARS, (scalar) => "0".repeat(scalar.length));
  const offset = skeleton.search(/[^0{}[\]:, \t\r\n]|[,:]\s*[,\]}]/);
  return offset < 0 ? text.trimEnd().length : offset;
}

function quoteNumbers(text: string): string {
  return text.replace(STRINGS_AND_NUMBERS, (token) => (token.startsWith('"') ? token : `"${token}"`));
}
