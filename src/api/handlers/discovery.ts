import { DEFAULT_RESULTS } from "../../discovery/directory.js";
import { enforceLimit } from "../../limits.js";
import { viewOf } from "../../registry/visibility.js";
import { version } from "../../version.js";
import type { discoveryContracts } from "../contracts/discovery.js";
import { type Handlers, pageSize } from "./context.js";

export const discoveryHandlers: Handlers<keyof typeof discoveryContracts> = {
  search(request, context) {
    enforceLimit(context.limits, "queryCharacters", request.text.length);
    const limit = pageSize(context, request.limit, DEFAULT_RESULTS);
    return {
      results: context.catalogue.search({ ...request, limit }, viewOf(context.caller, request.include)),
    };
  },

  getStatus: (_, { log }) => ({
    version,
    revision: log.state.revision,
    matching: { mode: "lexical", model: null, pending: 0 },
  }),
};
