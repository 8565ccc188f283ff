import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { Input, OperationName, Output } from "../api/contracts/index.js";
import type { Registry } from "../api/handlers/context.js";
import { type CallOptions, callOperation } from "../api/handlers/index.js";
import { catalogueOf } from "../discovery/catalogue.js";
import { administrator } from "../identity/caller.js";
import { defaultLimits, type Limits } from "../limits.js";
import { ChangeLog, type LogOptions } from "../registry/change-log.js";
import { Leases } from "../registry/leases.js";
import { Loads } from "../registry/loads.js";
import { IN_MEMORY, openSqlite } from "../storage/sqlite.js";

export interface ServiceOptions extends LogOptions {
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
  close(): Promise<void>;
}

export async function openService({ data, limits, ...logOptions }: ServiceOptions): Promise<Service> {
  if (data !== IN_MEMORY) await mkdir(data, { recursive: true, mode: 0o700 });
  const store = await openSqlite(data === IN_MEMORY ? data : join(data, "huangye.db"));
  const log = await ChangeLog.open(store, logOptions).catch(async (error: unknown) => {
    await store.close();
    throw error;
  });
  const registry = {
    log,
    catalogue: catalogueOf(log),
    leases: new Leases(log),
    loads: new Loads(log),
    documents: store,
    limits: { ...defaultLimits, ...limits },
  };
  registry.leases.start();
  return {
    registry,
    call: (name, input, options = { caller: administrator }) => callOperation(registry, name, input, options),
    close() {
      registry.leases.stop();
      return log.close();
    },
  };
}
