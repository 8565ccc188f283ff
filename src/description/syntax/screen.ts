import type { Limits } from "../../limits.js";
import { type Findings, overLimit } from "../findings.js";
import { messages } from "../messages.js";
import type { JsonObject } from "../model.js";

/** What databases refuse or UTF-8 cannot hold: NUL, and half of a surrogate pair. */
export const BAD_CHARACTER = /[\0\p{Cs}]/u;

/** Checks what holds for every value, whatever the format. Gives the number of keys. */
export function screen(root: unknown, limits: Limits, findings: Findings): number {
  const path: (string | number)[] = [];
  let keyCount = 0;

  function visitChild(key: string | number, value: unknown): void {
    path.push(key);
    if (key === "__proto__") findings.error([...path], messages.forbiddenKey);
    else if (typeof key === "string" && BAD_CHARACTER.test(key)) {
      findings.error(path.slice(0, -1), messages.badCharacter);
    }
    visit(value);
    path.pop();
  }

  function visit(value: unknown): void {
    if (typeof value === "string") {
      if (BAD_CHARACTER.test(value)) findings.error([...path], messages.badCharacter);
    } else if (typeof value === "number") {
      if (!Number.isFinite(value)) findings.error([...path], messages.notFinite);
    } else if (typeof value === "object" && value !== null) {
      if (path.length >= limits.documentDepth) throw overLimit(limits, "documentDepth");
      if (Array.isArray(value)) for (let at = 0; at < value.length; at++) visitChild(at, value[at]);
      else {
        for (const key in value) {
          keyCount++;
          visitChild(key, (value as JsonObject)[key]);
        }
      }
    }
  }

  visit(root);
  return keyCount;
}
