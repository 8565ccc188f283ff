import { randomBytes } from "node:crypto";
import type { Kysely } from "kysely";
import type { Schema } from "./schema.js";

/** A database's format is the number of these that it has been through. Add to the end; never edit a released one. */
export const migrations: ((db: Kysely<Schema>) => Promise<void>)[] = [
  async (db) => {
    await db.schema
      .createTable("head")
      .addColumn("epoch", "text", (column) => column.notNull())
      .addColumn("compacted_to", "integer", (column) => column.notNull())
      .execute();
    await db
      .insertInto("head")
      .values({ epoch: randomBytes(6).toString("hex"), compacted_to: 0 })
      .execute();
    await db.schema
      .createTable("changes")
      .addColumn("revision", "integer", (column) => column.primaryKey())
      .addColumn("kind", "text", (column) => column.notNull())
      .addColumn("key", "text", (column) => column.notNull())
      .addColumn("replaces", "integer")
      .addColumn("value", "text")
      .execute();
    await db.schema
      .createTable("documents")
      .addColumn("id", "text", (column) => column.notNull())
      .addColumn("version", "text", (column) => column.notNull())
      .addColumn("revision", "integer", (column) => column.notNull())
      .addColumn("discoverable", "integer", (column) => column.notNull())
      .addColumn("registered_at", "text", (column) => column.notNull())
      .addColumn("document", "text", (column) => column.notNull())
      .addPrimaryKeyConstraint("documents_key", ["id", "version"])
      .execute();
  },
  async (db) => {
    await db.schema
      .createTable("vectors")
      .addColumn("key", "text", (column) => column.primaryKey())
      .addColumn("vector", "blob", (column) => column.notNull())
      .execute();
  },
];
