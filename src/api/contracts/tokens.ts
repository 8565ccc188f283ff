import { z } from "zod";
import { ANONYMOUS, Role } from "../../identity/caller.js";
import { Token } from "../../identity/token.js";
import type { Contract } from "./contract.js";
import { Groups, LabelMap, Name } from "./fields.js";

export const tokenContracts = {
  createToken: {
    summary: "Create a token; its secret is shown this once",
    method: "POST",
    path: "/v1/tokens",
    access: "administer",
    input: z.strictObject({
      name: Name.refine((name) => name !== ANONYMOUS, "is reserved for callers without a token").describe(
        "The owner that it acts as",
      ),
      role: Role,
      groups: Groups.optional(),
      labels: LabelMap.optional().describe(
        "Stamped on all that it registers, and required of all that it reads",
      ),
      expiresAt: z.iso.datetime({ offset: true }).optional(),
    }),
    output: Token.extend({ token: z.string() }),
    statuses: [201],
  },
  getCaller: {
    summary: "Who the registry takes this caller for",
    method: "GET",
    path: "/v1/tokens/self",
    access: "read",
    input: z.strictObject({}),
    output: Token.pick({ role: true, groups: true, labels: true }).extend({ owner: z.string() }),
  },
  listTokens: {
    summary: "List the tokens, without their secrets",
    method: "GET",
    path: "/v1/tokens",
    access: "administer",
    input: z.strictObject({}),
    output: z.object({ tokens: z.array(Token) }),
  },
  revokeToken: {
    summary: "Revoke a token",
    method: "DELETE",
    path: "/v1/tokens/{id}",
    access: "administer",
    input: z.strictObject({ id: z.string() }),
    output: z.void(),
    statuses: [204],
  },
} as const satisfies Record<string, Contract>;
