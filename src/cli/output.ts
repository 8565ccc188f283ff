import { describeFieldError, type FieldError, messageOf } from "../errors.js";

// Control characters and direction overrides would let a publisher's text redraw the terminal.
const UNSAFE = /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** Text that a terminal only shows. The escapes are JSON's, so JSON keeps its meaning. */
export function printable(text: string): string {
  return text
    .replaceAll("\r\n", "\n")
    .replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function oneLine(text: string): string {
  return printable(text.replace(/\s+/g, " "));
}

/** A result, on standard output. */
export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

/** Progress, a hint or a warning, on standard error. */
export function printNote(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

/** `source` says which of several files or agents it is about. */
export function printError(error: unknown, source?: string): void {
  printNote(`${opening("error", source)} ${messageOf(error)}`);
}

export function printWarning(warning: string | FieldError, source?: string): void {
  const text = typeof warning === "string" ? warning : describeFieldError(warning);
  printNote(`${opening("warning", source)} ${oneLine(text)}`);
}

function opening(severity: string, source: string | undefined): string {
  return source ? `${oneLine(source)}: ${severity}:` : `${severity}:`;
}
