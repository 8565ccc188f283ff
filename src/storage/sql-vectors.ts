import { setImmediate as nextTurn } from "node:timers/promises";
import type { Kysely } from "kysely";
import type { VectorStore } from "../discovery/semantic/embedder.js";
import { chunksOf, ROWS_PER_STATEMENT } from "./chunks.js";
import type { Schema } from "./schema.js";

/** The numbers of a vector of length 1 lie between -1 and 1, so 16 bits hold them well. */
const SCALE = 32_767;

export class SqlVectors implements VectorStore {
  readonly #db: Kysely<Schema>;

  constructor(db: Kysely<Schema>) {
    this.#db = db;
  }

  async read(keys: string[]): Promise<Map<string, Float32Array>> {
    const vectors = new Map<string, Float32Array>();
    for (const chunk of chunksOf(keys)) {
      for (const { key, vector } of await this.#db
        .selectFrom("vectors")
        .selectAll()
        .where("key", "in", chunk)
        .execute()) {
        const numbers = new Float32Array(new Int16Array(new Uint8Array(vector).buffer));
        vectors.set(
          key,
          numbers.map((value) => value / SCALE),
        );
      }
    }
    return vectors;
  }

  async write(vectors: Map<string, Float32Array>): Promise<void> {
    const rows = [...vectors].map(([key, vector]) => ({
      key,
      vector: new Uint8Array(new Int16Array(vector.map((value) => Math.round(value * SCALE))).buffer),
    }));
    for (const chunk of chunksOf(rows)) {
      await this.#db
        .insertInto("vectors")
        .values(chunk)
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    }
  }

  async count(): Promise<number> {
    const { count } = await this.#db
      .selectFrom("vectors")
      .select(({ fn }) => fn.countAll().as("count"))
      .executeTakeFirstOrThrow();
    return Number(count);
  }

  async keepOnly(keys: Set<string>): Promise<void> {
    for (let after: string | undefined = ""; after !== undefined; await nextTurn()) {
      const page: { key: string }[] = await this.#db
        .selectFrom("vectors")
        .select("key")
        .where("key", ">", after)
        .orderBy("key")
        .limit(ROWS_PER_STATEMENT)
        .execute();
      const unused = page.map(({ key }) => key).filter((key) => !keys.has(key));
      if (unused.length > 0) await this.#db.deleteFrom("vectors").where("key", "in", unused).execute();
      after = page.at(-1)?.key;
    }
  }
}
