import { createToken, revokeToken, tokensManagedBy } from "../../registry/tokens.js";
import type { tokenContracts } from "../contracts/tokens.js";
import type { Handlers } from "./context.js";

export const tokenHandlers: Handlers<keyof typeof tokenContracts> = {
  createToken: (request, { log, caller }) => log.write((draft) => createToken(draft, caller, request)),

  getCaller: (_, { caller }) => ({ ...caller, groups: [...caller.groups] }),

  listTokens: (_, { log, caller }) => ({
    tokens: tokensManagedBy(log.state, caller).map(([, token]) => token),
  }),

  revokeToken: ({ id }, { log, caller }) => log.write((draft) => revokeToken(draft, caller, id)),
};
