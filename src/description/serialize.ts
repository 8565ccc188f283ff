import { Document, visit } from "yaml";
import type { JsonObject } from "./model.js";

const INVISIBLE = /(?!\n)[\p{Cc}\p{Cf}]/u;

/** A document as the text of a file, without a final newline. */
export function serializeDocument(document: JsonObject, syntax: "json" | "yaml"): string {
  if (syntax === "json") return JSON.stringify(document, null, 2);
  // YAML 1.1 readers, such as Python's, would take an unquoted `no` or `2024-01-01` for something else.
  const yaml = new Document(document, { compat: "yaml-1.1" });
  visit(yaml, {
    Scalar(_, node) {
      // Printing escapes these characters, and YAML reads escapes only between double quotes.
      if (INVISIBLE.test(String(node.value))) node.type = "QUOTE_DOUBLE";
    },
  });
  return yaml.toString({ lineWidth: 0 }).slice(0, -1);
}
