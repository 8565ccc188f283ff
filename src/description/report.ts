import { messageOf, pointerTo } from "../errors.js";
import { type Finding, Unreadable } from "./findings.js";
import type { FormatName } from "./format-names.js";
import { inspectDocument, type ReadOptions } from "./inspect.js";
import { type Language, messages } from "./messages.js";
import { lineFinder } from "./syntax/locate.js";

export interface Problem {
  severity: "error" | "warning";
  /** Absent for a fault of the whole file. */
  line?: number;
  pointer: string;
  message: string;
}

/** Every problem of one document, in the order of its lines, for its author. */
export interface Report {
  valid: boolean;
  format?: FormatName;
  problems: Problem[];
}

export function reportOn(text: string, language: Language, options: ReadOptions = {}): Report {
  const { format, errors, warnings } = inspectDocument(text, options);
  let findLine: ReturnType<typeof lineFinder> | undefined;
  const toProblem = (severity: Problem["severity"], { path, message }: Finding) => {
    findLine ??= lineFinder(text);
    return { severity, line: findLine(path), pointer: pointerTo(path), message: message[language] };
  };
  const problems = [
    ...errors.map((finding) => toProblem("error", finding)),
    ...warnings.map((finding) => toProblem("warning", finding)),
  ];
  return {
    valid: errors.length === 0,
    format,
    problems: problems.sort((one, other) => one.line - other.line),
  };
}

/** For a file that could not be opened, decoded or parsed. */
export function reportFailure(error: unknown, language: Language): Report {
  const { line, message } =
    error instanceof Unreadable
      ? error.finding
      : { line: undefined, message: messages.unreadableFile(messageOf(error)) };
  return { valid: false, problems: [{ severity: "error", line, pointer: "", message: message[language] }] };
}
