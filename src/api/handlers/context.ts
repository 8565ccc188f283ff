import type { Directory } from "../../discovery/directory.js";
import type { Searcher } from "../../discovery/searcher.js";
import type { FieldError } from "../../errors.js";
import type { Caller } from "../../identity/caller.js";
import { enforceLimit, type Limits } from "../../limits.js";
import type { ChangeLog } from "../../registry/change-log.js";
import type { Leases } from "../../registry/leases.js";
import type { Loads } from "../../registry/loads.js";
import type { Store } from "../../registry/store.js";
import type { OperationName, Output, ParsedInput } from "../contracts/index.js";

/** The parts of a running registry. */
export interface Registry {
  log: ChangeLog;
  catalogue: Directory;
  searcher: Searcher;
  leases: Leases;
  loads: Loads;
  documents: Pick<Store, "documentsOf">;
  limits: Limits;
}

export interface Context extends Registry {
  caller: Caller;
  /** Set by doors whose protocol has no paging: they must return everything. */
  unpaged?: boolean;
}

/** A result that is sent as it is, in place of JSON of ours. */
export class BareDocument {
  constructor(
    readonly text: string,
    readonly mediaType: string,
    readonly warnings: FieldError[] = [],
  ) {}
}

type Result<Name extends OperationName> = Output<Name> | BareDocument;

export type Handlers<Names extends OperationName = OperationName> = {
  [Name in Names]: (input: ParsedInput<Name>, context: Context) => Result<Name> | Promise<Result<Name>>;
};

export function pageSize({ limits, unpaged }: Context, asked: number | undefined, usual = 100): number {
  if (unpaged) return Number.POSITIVE_INFINITY;
  enforceLimit(limits, "pageSize", asked ?? 0);
  return asked ?? Math.min(usual, limits.pageSize);
}
