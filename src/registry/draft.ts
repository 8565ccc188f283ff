import { State } from "./state.js";
import type { StoredDocument } from "./store.js";
import type { Change, TableName, Tables } from "./tables.js";

/** One write in the making. Rules read and change it as if it were the registry; if one throws, it is dropped. */
export class Draft extends State {
  readonly changes: Change[] = [];
  readonly documents: StoredDocument[] = [];
  /** The time of the write, in ISO 8601. */
  readonly now: string;

  constructor(base: State, now: string) {
    super(base);
    this.now = now;
  }

  get nextRevision(): number {
    return this.revision + 1;
  }

  put<Table extends TableName>(table: Table, key: string, value: Tables[Table] | undefined): void {
    const change = {
      revision: this.nextRevision,
      table,
      key,
      value,
      replaces: this.lastChange(table, key)?.revision,
    };
    this.changes.push(change);
    this.apply(change);
  }

  remove(table: TableName, key: string): void {
    this.put(table, key, undefined);
  }
}
