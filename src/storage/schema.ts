import type { TableName } from "../registry/tables.js";

export interface Schema {
  head: { epoch: string; compacted_to: number };
  /** The log, and at once the state: the last change to a key holds its value. */
  changes: { revision: number; kind: TableName; key: string; value: string | null; replaces: number | null };
  documents: {
    id: string;
    version: string;
    discoverable: number;
    document: string;
    revision: number;
    registered_at: string;
  };
  vectors: { key: string; vector: Uint8Array };
}
