import type { HttpBindings } from "@hono/node-server";
import type { Context } from "hono";
import { WARNINGS_HEADER } from "../../api/contracts/warnings-header.js";
import type { Registry } from "../../api/handlers/context.js";
import { HuangyeError } from "../../errors.js";
import {
  administrator,
  anonymousCaller,
  authorize,
  type Caller,
  type Permission,
} from "../../identity/caller.js";
import { digestOf } from "../../identity/token-secret.js";
import { describeLimit } from "../../limits.js";
import { holderOf } from "../../registry/tokens.js";
import { type OriginOptions, originPolicy, type PageTrust } from "./origins.js";
import { RateLimiter } from "./rate-limiter.js";

export type HttpEnv = { Bindings: HttpBindings };
export type HttpContext = Context<HttpEnv>;

export interface GateOptions extends OriginOptions {
  adminTokens: string[];
  public?: boolean;
  open?: boolean;
}

/** Decides who a request is from, and whether it may come in. */
export class Gate {
  readonly #registry: Registry;
  readonly #options: GateOptions;
  readonly #trustOf: ReturnType<typeof originPolicy>;
  readonly #adminDigests: Set<string>;
  readonly #rate: RateLimiter;

  constructor(registry: Registry, options: GateOptions) {
    this.#registry = registry;
    this.#options = options;
    this.#trustOf = originPolicy(options);
    this.#adminDigests = new Set(options.adminTokens.map(digestOf));
    this.#rate = new RateLimiter(registry.limits.requestRate);
  }

  /** Refuses a foreign page, and lets an allowed one read the answer. */
  checkOrigin({ env: { incoming, outgoing } }: HttpContext): PageTrust {
    const { host, origin } = incoming.headers;
    const trust = this.#trustOf(host, origin);
    if (this.#options.cors?.length) outgoing.setHeader("vary", "Origin");
    if (trust !== "own") {
      outgoing.setHeader("access-control-allow-origin", trust === "listed" ? String(origin) : "*");
      outgoing.setHeader("access-control-expose-headers", `retry-after, ${WARNINGS_HEADER}`);
    }
    return trust;
  }

  /** Called before the body is read, so that a stranger cannot make the server read one. */
  admit(context: HttpContext, permission: Permission): Caller {
    const trust = this.checkOrigin(context);
    const caller = authorize(this.holderOf(context) ?? this.#anonymous(trust), permission);
    if (caller.role !== "admin" && !this.#rate.allows(meterOf(context))) {
      throw new HuangyeError("rate_limited", describeLimit(this.#registry.limits, "requestRate"));
    }
    return caller;
  }

  /** Who holds the request's token, if it has one. Throws if the token does not hold now. */
  holderOf({ env: { incoming } }: HttpContext): Caller | undefined {
    const { authorization } = incoming.headers;
    if (!authorization) return undefined;
    const digest = digestOf(bearerToken(authorization));
    return this.#adminDigests.has(digest) ? administrator : holderOf(this.#registry.log.state, digest);
  }

  #anonymous(trust: PageTrust): Caller | undefined {
    if (this.#options.open) return anonymousCaller(trust === "wildcard" ? "reader" : "publisher");
    return this.#options.public ? anonymousCaller("reader") : undefined;
  }
}

/** What a caller's limits are counted by: its token, or else its address. */
export function meterOf({ env: { incoming } }: HttpContext): string {
  const { authorization } = incoming.headers;
  return authorization ? bearerToken(authorization) : (incoming.socket.remoteAddress ?? "");
}

function bearerToken(authorization: string): string {
  const [, token] = /^Bearer +(.+)$/i.exec(authorization) ?? [];
  if (!token) throw new HuangyeError("unauthenticated", "The Authorization header must be `Bearer <token>`.");
  return token;
}
