import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { Input, OperationName, Output } from "../api/contracts/index.js";
import type { Registry } from "../api/handlers/context.js";
import { type CallOptions, callOperation } from "../api/handlers/index.js";
import { catalogueOf } from "../discovery/catalogue.js";
import { Searcher } from "../discovery/searcher.js";
import { administrator } from "../identity/caller.js";
import { defaultLimits, type Limits } from "../limits.js";
import { ChangeLog, type LogOptions } from "../registry/change-log.js";
import { Leases } from "../registry/leases.js";
import { Loads } from "../registry/loads.js";
import { IN_MEMORY, openSqlite } from "../storage/sqlite.js";
import { type ModelOptions, startModel } from "./model.js";

export interface ServiceOptions extends LogOptions, ModelOptions {
  /** The folder of the database, or `:memory:` to keep nothing. */
  data: string;
  limits?: Partial<Limits>;
}

/** A registry in this process, without HTTP. */
export interface Service {
  registry: Registry;
  /** Runs an operation, by default as the administrator. */
  call<Name extends OperationName>(
    name: Name,
    input: Input<Name>,
    options?: CallOptions,
  ): Promise<Output<Name>>;
  /** Resolves once the model has embedded every record, and rejects if it cannot be loaded. */
  embedded(): Promise<void>;
  close(): Promise<void>;
}

export async function openService(options: ServiceOptions): Promise<Service> {
  const { data, limits } = options;
  if (data !== IN_MEMORY) await mkdir(data, { recursive: true, mode: 0o700 });
  const store = await openSqlite(data === IN_MEMORY ? data : join(data, "huangye.db"));
  const log = await ChangeLog.open(store, options).catch(async (error: unknown) => {
    await store.close();
    throw error;
  });
  const loads = new Loads(log);
  const catalogue = catalogueOf(log, loads);
  const searcher = new Searcher(catalogue);
  const model = startModel(searcher, store.vectors, options);
  const registry = {
    log,
    catalogue,
    searcher,
    leases: new Leases(log),
    loads,
    documents: store,
    limits: { ...defaultLimits, ...limits },
  };
  registry.leases.start();
  return {
    registry,
    call: (name, input, options = { caller: administrator }) => callOperation(registry, name, input, options),
    async embedded() {
      await model.loaded;
      await searcher.drained();
    },
    async close() {
      registry.leases.stop();
      await model.close();
      await log.close();
    },
  };
}
