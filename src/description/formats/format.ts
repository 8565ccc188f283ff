import type { Binding } from "../address.js";
import type { Fields } from "../fields.js";
import type { Declaration, JsonObject } from "../model.js";

/** What a converter reads. An endpoint whose address is missing has the url "". */
export interface Draft extends Declaration {
  /** Where the document keeps the attributes that its format lacks. */
  annex?: Fields;
}

export interface WriteOptions {
  /** When the record last changed; ACS requires it. By default, now. */
  updatedAt?: string;
}

export interface Format {
  /** How an agent is called when its address comes from outside the document. */
  naturalBinding: Binding;
  /** Reports every breach of the format's rules. Those rules judge what `write` gives, too. */
  read(document: Fields): Draft;
  /** Writes what it can and never refuses. Values may be undefined. */
  write(declaration: Declaration, options: WriteOptions & { annex?: JsonObject }): JsonObject;
}
