import { describeFieldError, type ErrorCode, type FieldError, HuangyeError, pointerTo } from "../errors.js";
import type { Limits } from "../limits.js";
import { type DocumentLimit, type Message, messages } from "./messages.js";

export type Path = readonly (string | number)[];

export interface Finding {
  path: Path;
  message: Message;
  /** Set for faults in the text itself, which have no path. */
  line?: number;
}

// A hostile document can hold a fault every few bytes.
const MOST_KEPT = 1000;
const MOST_NAMED = 5;

/** What is wrong with one document, at three levels. */
export class Findings {
  readonly errors: Finding[] = [];
  readonly warnings: Finding[] = [];
  readonly #strict: boolean;

  constructor(strict = false) {
    this.#strict = strict;
  }

  /** The record would be wrong. */
  error(path: Path, message: Message): void {
    this.#keep(this.errors, { path, message });
  }

  /** The format's rules are broken but the meaning is plain: an error only in strict mode. */
  deviation(path: Path, message: Message): void {
    if (this.#strict) this.error(path, message);
    else this.advice(path, message);
  }

  /** Allowed, but worth knowing. */
  advice(path: Path, message: Message): void {
    this.#keep(this.warnings, { path, message });
  }

  /** A wrong value reads as absent; that it is then missing too is not worth saying. */
  #keep(list: Finding[], finding: Finding): void {
    const { path } = finding;
    const last = this.errors.at(-1)?.path;
    const repeats = last?.length === path.length && last.every((key, at) => key === path[at]);
    if (!repeats && list.length < MOST_KEPT) list.push(finding);
  }
}

/** A fault that ends the reading at once. It keeps both languages for reports. */
export class Unreadable extends HuangyeError {
  readonly finding: Finding;

  constructor(message: Message, line?: number, code: ErrorCode = "invalid_document") {
    const text = line ? `Line ${line}: ${message.en}` : message.en;
    super(code, text, { errors: [{ pointer: "", message: text }] });
    this.finding = { path: [], message, line };
  }
}

export function overLimit(limits: Limits, name: DocumentLimit): Unreadable {
  return new Unreadable(messages.limit(limits, name), undefined, "limit_exceeded");
}

export function toFieldError({ path, message }: Finding): FieldError {
  return { pointer: pointerTo(path), message: message.en };
}

/** One error for many findings; its message names the first few. */
export function refusal(code: ErrorCode, opening: string, findings: Finding[]): HuangyeError {
  const errors = findings.map(toFieldError);
  const causes = errors.slice(0, MOST_NAMED).map(describeFieldError);
  if (errors.length > MOST_NAMED) causes.push(`And ${errors.length - MOST_NAMED} more.`);
  return new HuangyeError(code, [opening, ...causes].join(" "), { errors });
}
