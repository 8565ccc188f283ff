import type { Change, TableName, Tables } from "./tables.js";

/** The outcome of some changes, alone or on top of another state. */
export class State {
  revision: number;
  readonly #base: State | undefined;
  readonly #latest: { [Table in TableName]?: Map<string, Change<Table>> } = {};

  constructor(base?: State) {
    this.#base = base;
    this.revision = base?.revision ?? 0;
  }

  get<Table extends TableName>(table: Table, key: string): Tables[Table] | undefined {
    return this.lastChange(table, key)?.value;
  }

  lastChange<Table extends TableName>(table: Table, key: string): Change<Table> | undefined {
    return this.#changesTo(table).get(key) ?? this.#base?.lastChange(table, key);
  }

  *entries<Table extends TableName>(table: Table): Generator<[string, Tables[Table]]> {
    const own = this.#changesTo(table);
    for (const entry of this.#base?.entries(table) ?? []) if (!own.has(entry[0])) yield entry;
    for (const [key, { value }] of own) if (value !== undefined) yield [key, value];
  }

  apply(change: Change): void {
    const changes = this.#changesTo(change.table);
    // A removal is remembered only where it has to cover a value underneath.
    if (change.value === undefined && !this.#base) changes.delete(change.key);
    else changes.set(change.key, change);
    this.revision = change.revision;
  }

  #changesTo<Table extends TableName>(table: Table): Map<string, Change<Table>> {
    const tables = this.#latest as Partial<Record<Table, Map<string, Change<Table>>>>;
    tables[table] ??= new Map();
    return tables[table];
  }
}

export type StateReader = Pick<State, "revision" | "get" | "entries">;
