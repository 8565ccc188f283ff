import { randomUUID } from "node:crypto";
import { HuangyeError } from "../errors.js";
import { type Caller, isInScope, stampLabels } from "../identity/caller.js";
import type { Token } from "../identity/token.js";
import { digestOf, newTokenSecret } from "../identity/token-secret.js";
import type { Draft } from "./draft.js";
import type { StateReader } from "./state.js";

export type TokenRequest = Pick<Token, "name" | "role"> &
  Partial<Pick<Token, "groups" | "labels" | "expiresAt">>;

/** A token is never wider than its maker: it takes over the maker's labels. */
export function createToken(draft: Draft, maker: Caller, request: TokenRequest): Token & { token: string } {
  const secret = newTokenSecret();
  const token: Token = {
    id: randomUUID(),
    name: request.name,
    role: request.role,
    groups: request.groups ?? [],
    labels: stampLabels(maker, request.labels),
    expiresAt: request.expiresAt && new Date(request.expiresAt).toISOString(),
    createdAt: draft.now,
  };
  draft.put("tokens", digestOf(secret), token);
  return { ...token, token: secret };
}

/** With the key that each is stored under. */
export function tokensManagedBy(state: StateReader, caller: Caller): [string, Token][] {
  return [...state.entries("tokens")].filter(([, token]) => isInScope(caller, token.labels));
}

export function revokeToken(draft: Draft, caller: Caller, id: string): void {
  const [digest] = tokensManagedBy(draft, caller).find(([, token]) => token.id === id) ?? [];
  if (!digest) throw new HuangyeError("not_found", "No token has this id.");
  draft.remove("tokens", digest);
}

export function holderOf(state: StateReader, digest: string): Caller {
  const token = state.get("tokens", digest);
  if (!token) throw new HuangyeError("unauthenticated", "This token is unknown or revoked.");
  if (token.expiresAt && Date.parse(token.expiresAt) <= Date.now()) {
    throw new HuangyeError("unauthenticated", `This token expired at ${token.expiresAt}.`);
  }
  return { owner: token.name, role: token.role, groups: token.groups, labels: token.labels };
}
