import type { Change } from "./tables.js";

/** A document exactly as it was sent. A record keeps the last one of each version. */
export interface StoredDocument {
  id: string;
  version: string;
  /** What this version said. One that was hidden stays so, whatever a later one says. */
  discoverable: boolean;
  document: string;
  revision: number;
  registeredAt: string;
}

export interface LogHead {
  /** Names one line of history: revisions of different epochs have nothing to do with each other. */
  epoch: string;
  /** Up to this revision, only the changes that still hold are kept. */
  compactedTo: number;
}

export interface Commit {
  changes: Change[];
  documents: StoredDocument[];
  compactTo?: number;
}

export interface Store {
  head(): Promise<LogHead>;
  changesAfter(revision: number, limit: number): Promise<Change[]>;
  /** All or nothing, and durable once it resolves. A record's removal takes its documents along. */
  commit(commit: Commit): Promise<void>;
  /** Newest first. */
  documentsOf(id: string, limit: number): Promise<StoredDocument[]>;
  close(): Promise<void>;
}
