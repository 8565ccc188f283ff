import type { Kysely } from "kysely";
import type { Commit, LogHead, Store, StoredDocument } from "../registry/store.js";
import type { Change } from "../registry/tables.js";
import { chunksOf } from "./chunks.js";
import type { Schema } from "./schema.js";
import { SqlVectors } from "./sql-vectors.js";

export class SqlStore implements Store {
  readonly vectors: SqlVectors;
  readonly #db: Kysely<Schema>;

  constructor(db: Kysely<Schema>) {
    this.#db = db;
    this.vectors = new SqlVectors(db);
  }

  head(): Promise<LogHead> {
    return this.#db
      .selectFrom("head")
      .select(["epoch", "compacted_to as compactedTo"])
      .executeTakeFirstOrThrow();
  }

  async changesAfter(revision: number, limit: number): Promise<Change[]> {
    const rows = await this.#db
      .selectFrom("changes")
      .selectAll()
      .where("revision", ">", revision)
      .orderBy("revision")
      .limit(limit)
      .execute();
    return rows.map(({ revision, kind, key, value, replaces }) => ({
      revision,
      table: kind,
      key,
      value: value === null ? undefined : JSON.parse(value),
      replaces: replaces ?? undefined,
    }));
  }

  commit({ changes, documents, compactTo }: Commit): Promise<void> {
    return this.#db.transaction().execute(async (db) => {
      await insertChanges(db, changes);
      await replaceDocuments(db, changes, documents);
      if (compactTo !== undefined) await compact(db, compactTo);
    });
  }

  async documentsOf(id: string, limit: number): Promise<StoredDocument[]> {
    const rows = await this.#db
      .selectFrom("documents")
      .selectAll()
      .where("id", "=", id)
      .orderBy("revision", "desc")
      .limit(limit)
      .execute();
    return rows.map(({ registered_at, ...row }) => ({
      ...row,
      discoverable: row.discoverable === 1,
      registeredAt: registered_at,
    }));
  }

  close(): Promise<void> {
    return this.#db.destroy();
  }
}

async function insertChanges(db: Kysely<Schema>, changes: Change[]): Promise<void> {
  for (const chunk of chunksOf(changes)) {
    const rows = chunk.map(({ revision, table, key, value, replaces }) => ({
      revision,
      kind: table,
      key,
      value: value === undefined ? null : JSON.stringify(value),
      replaces: replaces ?? null,
    }));
    await db.insertInto("changes").values(rows).execute();
  }
}

async function replaceDocuments(
  db: Kysely<Schema>,
  changes: Change[],
  documents: StoredDocument[],
): Promise<void> {
  const removals = changes.filter(({ table, value }) => table === "records" && value === undefined);
  const removedAt = new Map(removals.map(({ key, revision }) => [key, revision]));
  for (const ids of chunksOf([...removedAt.keys()])) {
    await db.deleteFrom("documents").where("id", "in", ids).execute();
  }

  // One commit may both register and remove a record, in either order.
  const surviving = documents.filter(({ id, revision }) => revision > (removedAt.get(id) ?? 0));
  for (const chunk of chunksOf(surviving)) {
    await db
      .insertInto("documents")
      .values(
        chunk.map(({ registeredAt, ...row }) => ({
          ...row,
          discoverable: Number(row.discoverable),
          registered_at: registeredAt,
        })),
      )
      .onConflict((conflict) =>
        conflict.columns(["id", "version"]).doUpdateSet(({ ref }) => ({
          discoverable: ref("excluded.discoverable"),
          document: ref("excluded.document"),
          revision: ref("excluded.revision"),
          registered_at: ref("excluded.registered_at"),
        })),
      )
      .execute();
  }
}

/** Drops what the changes up to a revision made obsolete, and the removals among them. */
async function compact(db: Kysely<Schema>, revision: number): Promise<void> {
  const step = db
    .selectFrom("changes")
    .where("revision", ">", db.selectFrom("head").select("compacted_to"))
    .where("revision", "<=", revision);
  await db.deleteFrom("changes").where("revision", "in", step.select("replaces")).execute();
  await db
    .deleteFrom("changes")
    .where("revision", "in", step.where("value", "is", null).select("revision"))
    .execute();
  await db.updateTable("head").set({ compacted_to: revision }).execute();
}
