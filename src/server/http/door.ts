import { Hono } from "hono";
import type { Logger } from "pino";
import { HuangyeError } from "../../errors.js";
import type { Service } from "../service.js";
import type { EventStreams } from "./event-streams.js";
import type { Gate, HttpEnv } from "./gate.js";

/** What a door is given. It reaches the registry through `service.call` alone. */
export interface DoorContext {
  service: Service;
  gate: Gate;
  streams: EventStreams;
  logger: Logger;
}

export interface ErrorReply {
  status: number;
  body: unknown;
  mediaType?: string;
}

export function jsonResponse(body: unknown, status = 200, headers?: Record<string, string>): Response {
  return new Response(JSON.stringify(body), {
    status,
    headers: { "content-type": "application/json", "x-content-type-options": "nosniff", ...headers },
  });
}

/** A router whose errors take its own protocol's shape. The cause of an unexpected one goes to the log alone. */
export function createRouter(logger: Logger, replyTo: (error: HuangyeError) => ErrorReply): Hono<HttpEnv> {
  return new Hono<HttpEnv>().onError((cause, { req }) => {
    const error =
      cause instanceof HuangyeError
        ? cause
        : new HuangyeError("internal", "The registry failed. Its log says why.");
    if (error.status >= 500)
      logger.error({ err: cause }, `${req.method} ${req.path} failed: ${cause.message}`);
    const { status, body, mediaType = "application/json" } = replyTo(error);
    return jsonResponse(body, status, {
      "content-type": mediaType,
      ...(error.code === "unauthenticated" && { "www-authenticate": "Bearer" }),
      ...(error.code === "rate_limited" && { "retry-after": "1" }),
    });
  });
}
