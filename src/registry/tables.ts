import type { Account } from "../identity/account.js";
import type { Token } from "../identity/token.js";
import type { Agent } from "./agent.js";

/** What was set on an instance apart from its document. Registering again leaves it alone. */
export interface Settings {
  weight?: number;
  /** Null removes a label that the document gives. */
  labels?: Record<string, string | null>;
  groups?: string[];
}

/** The file that a record was created from, and which may therefore remove it. */
export interface Origin {
  file: string;
  /** What `identityOf` gave for the file, which is known this way also while the file is broken. */
  identity: string;
}

export interface AgentRecord {
  agent: Agent;
  /** The revision that created it: its lasting place in lists. */
  position: number;
  settings: Settings;
  /** Of the document as sent, to tell a repeat from an update. */
  digest: string;
  /** Its entry in `names` as the latest instance with its own id, which goes when it does. */
  ownIdKey?: string;
  origin?: Origin;
}

/** Everything that a registry knows, as values by key. These shapes are the stored format. */
export interface Tables {
  /** By identity code. */
  records: AgentRecord;
  /** By agent code. */
  accounts: Account;
  /** The code that a name stands for. */
  names: string;
  /** By identity code: what was set on a leased or filed instance that is gone, for when it comes back. */
  settings: Settings;
  /** By the digest of the secret. */
  tokens: Token;
}

export type TableName = keyof Tables;

export interface Change<Table extends TableName = TableName> {
  revision: number;
  table: Table;
  key: string;
  /** Undefined for a removal. */
  value: Tables[Table] | undefined;
  /** The change that last wrote this key, which this one makes obsolete. */
  replaces: number | undefined;
}
