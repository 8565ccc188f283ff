import { existsSync, writeFileSync } from "node:fs";
import { DatabaseSync, type DatabaseSyncInstance } from "@photostructure/sqlite";
import { Kysely, type SqliteDatabase, SqliteDialect, type SqliteStatement, sql } from "kysely";
import { LRUCache } from "lru-cache";
import { HuangyeError, messageOf } from "../errors.js";
import { migrations } from "./migrations.js";
import type { Schema } from "./schema.js";
import { SqlStore } from "./sql-store.js";

export const IN_MEMORY = ":memory:";

/** Opens the database in a file, creating or migrating it. One process at a time may have it open. */
export async function openSqlite(file: string): Promise<SqlStore> {
  const connections: DatabaseSyncInstance[] = [];
  const close = () => {
    for (const connection of connections.reverse()) connection.close();
  };
  try {
    const format = existsSync(file) ? formatOf(file) : 0;
    if (format > migrations.length) {
      throw new Error(
        `a newer Huangye wrote it (format ${format}; this one reads up to ${migrations.length})`,
      );
    }
    if (file !== IN_MEMORY) {
      connections.push(lock(`${file}.lock`));
      // Created here for the mode, which SQLite gives its write-ahead log too.
      if (!existsSync(file)) writeFileSync(file, "", { mode: 0o600 });
    }
    const connection = new DatabaseSync(file, { timeout: 10_000 });
    connections.push(connection);
    // FULL syncs the write-ahead log at each commit; `fullfsync` makes that reach the disk on macOS.
    connection.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON");

    const db = new Kysely<Schema>({
      dialect: new SqliteDialect({ database: { ...forKysely(connection), close } }),
    });
    await migrate(db, format);
    return new SqlStore(db);
  } catch (cause) {
    close();
    throw new HuangyeError("unavailable", `Cannot open ${file}: ${messageOf(cause)}.`, { cause });
  }
}

/** Read-only, so that a database which is then refused stays untouched. */
function formatOf(file: string): number {
  const connection = new DatabaseSync(file, { readOnly: true });
  try {
    return connection.prepare("PRAGMA user_version").get().user_version;
  } finally {
    connection.close();
  }
}

/** The system releases SQLite's lock however the process ends, which a PID file cannot promise. */
function lock(file: string): DatabaseSyncInstance {
  const SQLITE_BUSY = 5;
  const connection = new DatabaseSync(file);
  try {
    connection.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
    return connection;
  } catch (error) {
    connection.close();
    const isBusy = (error as { errcode?: number }).errcode === SQLITE_BUSY;
    throw isBusy
      ? new Error("another Huangye is using it; stop that one, or choose another --data folder")
      : error;
  }
}

async function migrate(db: Kysely<Schema>, from: number): Promise<void> {
  if (from === migrations.length) return;
  await db.transaction().execute(async (transaction) => {
    for (const migration of migrations.slice(from)) await migration(transaction);
    await sql`PRAGMA user_version = ${sql.lit(migrations.length)}`.execute(transaction);
  });
}

/** Kysely expects the statements of better-sqlite3, and prepares each anew. */
function forKysely(connection: DatabaseSyncInstance): Pick<SqliteDatabase, "prepare"> {
  const statements = new LRUCache<string, SqliteStatement>({
    max: 200,
    memoMethod(text) {
      const statement = connection.prepare(text);
      // After some errors, such as a full disk, SQLite has rolled back already; a second try would hide the cause.
      const isMoot = () => text === "rollback" && !connection.isTransaction;
      return {
        reader: statement.columns().length > 0,
        all: (parameters) => statement.all(...parameters),
        run: (parameters) => (isMoot() ? { changes: 0, lastInsertRowid: 0 } : statement.run(...parameters)),
        iterate: (parameters) => statement.iterate(...parameters),
      };
    },
  });
  return { prepare: (text) => statements.memo(text) };
}
