import type { FieldError } from "../../errors.js";

/** A bare document has no place for what its conversion lost, so that travels here, as percent-encoded JSON. */
export const WARNINGS_HEADER = "huangye-warnings";

// Proxies commonly allow 4 KiB for all of a reply's headers.
const MAX_LENGTH = 3000;

export function encodeWarnings(warnings: FieldError[]): string {
  let length = 0;
  const shown = warnings.filter((warning) => {
    length += encodeURIComponent(`${JSON.stringify(warning)},`).length;
    return length <= MAX_LENGTH;
  });
  const omitted = warnings.length - shown.length;
  if (omitted > 0) shown.push({ pointer: "", message: `and ${omitted} more` });
  return encodeURIComponent(JSON.stringify(shown));
}

export function decodeWarnings(header: string | null): FieldError[] {
  return header ? JSON.parse(decodeURIComponent(header)) : [];
}
