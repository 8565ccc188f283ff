import type { FieldError } from "../errors.js";
import { defaultLimits } from "../limits.js";
import { type Finding, refusal, toFieldError } from "./findings.js";
import type { FormatName } from "./format-names.js";
import { annexFor } from "./formats/annex.js";
import type { WriteOptions } from "./formats/format.js";
import { formats } from "./formats/index.js";
import { inspectDocument } from "./inspect.js";
import { findDefaults, findLosses } from "./losses.js";
import { messages } from "./messages.js";
import type { Declaration, JsonObject } from "./model.js";

export interface Writing {
  document: JsonObject;
  /** What was lost or filled in, at pointers into the description. */
  warnings: FieldError[];
}

// The declaration has passed whatever limits apply already.
const limits = { ...defaultLimits, documentBytes: Infinity, documentDepth: Infinity, skills: Infinity };

/**
 * Writes a declaration in a format, or throws `not_convertible`. The document is read back strictly, so each
 * format's rules live in its reader alone, and what is reported lost is what really does not come back.
 */
export function writeDocument(
  declaration: Declaration,
  format: FormatName,
  options: WriteOptions = {},
): Writing {
  function attempt(annex?: JsonObject) {
    const text = JSON.stringify(formats[format].write(declaration, { ...options, annex }));
    const { errors, declaration: copy } = inspectDocument(text, { format, limits, strict: true });
    if (errors.length > 0) {
      throw refusal("not_convertible", `The agent cannot be written as ${format}.`, errors.map(explain));
    }
    return { text, copy };
  }

  const plain = attempt();
  const annex = annexFor(declaration, plain.copy);
  const { text, copy } = annex ? attempt(annex) : plain;
  const warnings = [
    ...findLosses(declaration, copy).map((path) => ({ path, message: messages.lost(format) })),
    ...findDefaults(declaration, copy).map((path) => ({ path, message: messages.filled(format) })),
  ];
  return { document: JSON.parse(text), warnings: warnings.map(toFieldError) };
}

/** A card's address is missing for an agent that has one of another protocol, too. */
function explain(finding: Finding): Finding {
  const isCardAddress = ["supportedInterfaces", "url"].includes(finding.path.join("/"));
  return isCardAddress ? { ...finding, message: messages.noEndpoint("A2A") } : finding;
}

/** For a list that must hold every agent: a manifest of whatever there is, unchecked. */
export function toManifest(declaration: Declaration): JsonObject {
  return formats.manifest.write(declaration, {});
}
