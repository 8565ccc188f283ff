import { Unreadable } from "./findings.js";
import { messages } from "./messages.js";

// The BOM stays, so that a document reads back byte for byte.
const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export function decodeText(bytes: Uint8Array): string {
  try {
    return utf8.decode(bytes);
  } catch {
    throw new Unreadable(messages.notUtf8);
  }
}
