import type { Limits } from "../../limits.js";
import { type Findings, overLimit, Unreadable } from "../findings.js";
import { messages } from "../messages.js";
import { parseJson, refuseDuplicateKeys } from "./json.js";
import { lineAt, type Parsed } from "./parsed.js";
import { BAD_CHARACTER, screen } from "./screen.js";
import { parseYaml } from "./yaml.js";

// Broken JSON is never tried as YAML, which would give much of it another meaning. `{name: …}` is YAML.
const LOOKS_LIKE_JSON = /^\s*(?:\/[/*]|\[|\{(?!\s*[\w#]))/;

/** JSON text, YAML text or a parsed value, as a tree of the reader's own. */
export function parseSource(source: unknown, limits: Limits, findings: Findings): Parsed {
  const isText = typeof source === "string";
  const whole = isText ? source : serialize(source, limits);
  // A UTF-16 unit takes at most three bytes, which spares most documents the count.
  if (whole.length * 3 > limits.documentBytes && Buffer.byteLength(whole) > limits.documentBytes) {
    throw overLimit(limits, "documentBytes");
  }
  const text = whole.startsWith("\ufeff") ? whole.slice(1) : whole;
  if (text.trimStart().startsWith("```")) throw new Unreadable(messages.codeFence);
  const isJson = !isText || LOOKS_LIKE_JSON.test(text);
  const badAt = isJson ? text.indexOf("\0") : text.search(BAD_CHARACTER);
  if (badAt >= 0) throw new Unreadable(messages.badCharacter, lineAt(text, badAt));

  const parsed = isJson ? parseJson(text) : parseYaml(text.replace(/\r\n?/g, "\n"), limits);
  const keyCount = screen(parsed.value, limits, findings);
  if (isText && isJson) refuseDuplicateKeys(text, keyCount);
  return parsed;
}

function serialize(value: unknown, limits: Limits): string {
  if (value === undefined || value === null) throw new Unreadable(messages.empty);
  try {
    return JSON.stringify(value) ?? "null";
  } catch (error) {
    throw error instanceof RangeError
      ? overLimit(limits, "documentDepth")
      : new Unreadable(messages.notJsonValue);
  }
}
