import type { FieldError } from "../errors.js";
import { refusal, toFieldError } from "./findings.js";
import type { FormatName } from "./format-names.js";
import { inspectDocument, type ReadOptions } from "./inspect.js";
import type { Declaration } from "./model.js";

export type { ReadOptions };

export interface Reading extends Declaration {
  format: FormatName;
  warnings: FieldError[];
}

/**
 * Reads a document in any format: JSON text, YAML text, or a parsed value.
 * Throws `invalid_document` or `limit_exceeded`.
 */
export function readDocument(source: unknown, options?: ReadOptions): Reading {
  const { format, declaration, errors, warnings } = inspectDocument(source, options);
  if (errors.length > 0) throw refusal("invalid_document", `The document is not valid (${format}).`, errors);
  return { ...declaration, format, warnings: warnings.map(toFieldError) };
}
