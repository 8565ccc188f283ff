import { fileURLToPath } from "node:url";
import { readDocumentFile } from "../description/files.js";
import type { Declaration } from "../description/model.js";
import { writeDocument } from "../description/write.js";

/** A file's path or `URL`, JSON or YAML text, or the document itself, in any format. */
export type DocumentSource = string | object;

const LOOKS_LIKE_TEXT = /\n|^\s*\{/;

export async function loadDocument(source: DocumentSource): Promise<string | object> {
  if (source instanceof URL) return readDocumentFile(fileURLToPath(source));
  return typeof source === "string" && !LOOKS_LIKE_TEXT.test(source) ? readDocumentFile(source) : source;
}

/** The address that was given from outside the document, if any was. */
export function advertisedAddress(given?: string): string | undefined {
  return given || process.env.HUANGYE_ADVERTISE_URL || undefined;
}

/**
 * What an agent shows to whoever asks. It is a manifest, because an A2A card would claim that protocol and
 * has no place for schemas. Where the agent registers is its own business.
 */
export function publicCard(declaration: Declaration): object {
  const { registryServers, ...discovery } = declaration.description.discovery ?? {};
  const description = { ...declaration.description, discovery };
  return writeDocument({ ...declaration, description }, "manifest").document;
}
