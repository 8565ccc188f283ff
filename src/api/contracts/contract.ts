import type { z } from "zod";
import type { Permission } from "../../identity/caller.js";

export interface Contract {
  summary: string;
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  /** `{name}` stands for the input field of that name. */
  path: string;
  /** Required, so that no operation is public by omission. */
  access: Permission;
  /** Fields that are not in the path travel in the query, or for POST, PUT and PATCH in a JSON body. */
  input: z.ZodObject;
  /** This input field is the whole body, as text; the others then travel in the query. */
  textBody?: string;
  /** The limit on the body's size, if it is not that of one document. */
  bodyLimit?: "batchBytes";
  output: z.ZodType;
  /** The reply is a stream of server-sent events, each an `output`. */
  streams?: true;
  /** The statuses of success, the usual one first. By default 200 alone. */
  statuses?: readonly (200 | 201 | 204)[];
}

/** What an operation that streams gives. */
export interface EventSource<Event> {
  batches(signal: AbortSignal): AsyncIterable<Event[]>;
}

export type FieldPlace = "path" | "query" | "body";

export function placeOf(contract: Contract, field: string): FieldPlace {
  if (contract.path.includes(`{${field}}`)) return "path";
  if (contract.textBody) return field === contract.textBody ? "body" : "query";
  return contract.method === "GET" || contract.method === "DELETE" ? "query" : "body";
}
