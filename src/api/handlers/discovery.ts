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
    const { catalogue, loads, caller } = context;
    const results = catalogue.search({ ...request, limit }, viewOf(caller, request.include));
    return {
      results: results.map((result) => ({
        ...result,
        agent: loads.add(result.agent),
        instances: result.instances.map(loads.add),
      })),
    };
  },

  getStatus: (_, { log }) => ({
    version,
    revision: log.state.revision,
    matching: { mode: "lexical", model: null, pending: 0 },
  }),
};
