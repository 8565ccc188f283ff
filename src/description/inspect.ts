import { defaultLimits, type Limits } from "../limits.js";
import { relocate, settleEndpoints } from "./endpoints.js";
import { Fields } from "./fields.js";
import { type Finding, Findings, type Path, Unreadable } from "./findings.js";
import type { FormatName } from "./format-names.js";
import { applyAnnex } from "./formats/annex.js";
import { readDiscoverable } from "./formats/attributes.js";
import { formats, recognize } from "./formats/index.js";
import { compact, isObject } from "./json-value.js";
import { messages } from "./messages.js";
import type { Declaration, JsonObject } from "./model.js";
import { findSecrets } from "./secrets.js";
import { parseSource } from "./syntax/parse.js";
import type { Parsed } from "./syntax/parsed.js";

export interface ReadOptions {
  limits?: Limits;
  /** Wins over the document's first address. */
  address?: string;
  /** Holds the document to its own format's rules. */
  strict?: boolean;
  /** By default the format is recognised from the document. */
  format?: FormatName;
}

export interface Inspection {
  format: FormatName;
  /** Sound only if there are no errors. */
  declaration: Declaration;
  errors: Finding[];
  warnings: Finding[];
}

/** Reads a document and collects all that is wrong with it. Throws `Unreadable` if it cannot begin. */
export function inspectDocument(source: unknown, options: ReadOptions = {}): Inspection {
  const { limits = defaultLimits, address } = options;
  const findings = new Findings(options.strict);
  const parsed = parseSource(source, limits, findings);
  const { value } = parsed;
  if (Array.isArray(value) && value.some(isObject)) throw new Unreadable(messages.severalDocuments);
  const format = isObject(value) && (options.format ?? recognize(value));
  if (!format) throw new Unreadable(messages.unknownFormat);
  findSecrets(value, findings);

  const scalarsAreText = parsed.syntax === "yaml";
  const document = new Fields(value, [], {
    findings,
    limits,
    scalarsAreText,
    spellingAt: spellings(parsed),
    entries: 0,
  });
  const { annex, ...declaration } = formats[format].read(document);
  const { description } = declaration;
  if (address !== undefined) {
    description.endpoints = relocate(
      description.endpoints,
      address,
      formats[format].naturalBinding,
      findings,
    );
  }
  settleEndpoints(description);
  if (annex) applyAnnex(declaration, annex);
  // Honoured in every format: ignoring it would publish an agent that asked to be hidden.
  if (!readDiscoverable(document)) description.discoverable = false;
  document.reportUnread();

  const { errors, warnings } = findings;
  if (description.endpoints.length === 0 && errors.length === 0) findings.advice([], messages.notCallable);
  return { format, declaration: compact(declaration), errors, warnings };
}

function spellings(parsed: Parsed): (path: Path) => string {
  let tree: unknown;
  return (path) => {
    tree ??= parsed.spelled();
    return String(path.reduce((value, key) => (value as JsonObject)[key], tree));
  };
}
