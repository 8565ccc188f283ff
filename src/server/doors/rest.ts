import type { Hono } from "hono";
import { type Contract, type EventSource, placeOf } from "../../api/contracts/contract.js";
import { contracts, type Input, type OperationName, operationNames } from "../../api/contracts/index.js";
import { problemOf } from "../../api/contracts/problem.js";
import { encodeWarnings, WARNINGS_HEADER } from "../../api/contracts/warnings-header.js";
import { BareDocument } from "../../api/handlers/context.js";
import { HuangyeError, pointerTo } from "../../errors.js";
import type { Limits } from "../../limits.js";
import { parseJsonObject, readText } from "../http/body.js";
import { createRouter, type DoorContext, type ErrorReply, jsonResponse } from "../http/door.js";
import type { StreamedEvent } from "../http/event-streams.js";
import type { HttpContext, HttpEnv } from "../http/gate.js";
import { queryOf, typedQuery } from "../http/query.js";

export function problemReply(error: HuangyeError): ErrorReply {
  return { status: error.status, body: problemOf(error), mediaType: "application/problem+json" };
}

/** `/v1`: a route for each operation of the table. */
export function restDoor({ service, gate, streams, logger }: DoorContext): Hono<HttpEnv> {
  const router = createRouter(logger, problemReply);
  for (const name of operationNames) {
    const contract: Contract = contracts[name];
    router.on(contract.method, contract.path.replace(/\{(\w+)\}/g, ":$1"), async (context) => {
      const caller = gate.admit(context, contract.access);
      const input = await inputOf(context, contract, service.registry.limits);
      const output = await service.call(name, input as Input<OperationName>, { caller });
      if (contract.streams) return streams.send(context, output as EventSource<StreamedEvent>);
      return responseOf(contract, output);
    });
  }
  return router;
}

async function inputOf(context: HttpContext, contract: Contract, limits: Limits): Promise<object> {
  const query = typedQuery(contract.input, queryOf(context));
  const misplaced = Object.keys(query).find((field) => placeOf(contract, field) !== "query");
  if (misplaced !== undefined) {
    const errors = [{ pointer: pointerTo([misplaced]), message: "does not belong in the query" }];
    throw new HuangyeError("invalid_request", `${misplaced} does not belong in the query.`, { errors });
  }
  const path = context.req.param();
  // A browser reconnects with the same URL, so the header is the later of the two.
  if (contract.streams) return { ...query, since: context.req.header("last-event-id") || query.since };
  if (contract.method === "GET" || contract.method === "DELETE") return { ...query, ...path };

  const text = await readText(context, limits, contract.bodyLimit);
  return {
    ...(contract.textBody ? { [contract.textBody]: text } : parseJsonObject(text)),
    ...query,
    ...path,
  };
}

function responseOf({ statuses = [200] }: Contract, output: unknown): Response {
  if (output instanceof BareDocument) {
    const { text, mediaType, warnings } = output;
    const headers = {
      "content-type": `${mediaType}; charset=utf-8`,
      "x-content-type-options": "nosniff",
      ...(warnings.length > 0 && { [WARNINGS_HEADER]: encodeWarnings(warnings) }),
    };
    return new Response(text, { headers });
  }
  if (output === undefined) return new Response(null, { status: 204 });
  return jsonResponse(output, (output as { created?: boolean }).created === false ? 200 : statuses[0]);
}
