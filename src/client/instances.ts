import type { SearchResult } from "../discovery/search-result.js";
import type { Agent } from "../registry/agent.js";

/** Each instance in a result as a record of its own, the result's `agent` first. */
export function instancesOf({ agent, instances }: SearchResult): Agent[] {
  const others = instances
    .filter(({ id }) => id !== agent.id)
    .map(({ version, endpoints, description, ...state }) => ({
      ...agent,
      load: undefined,
      ...state,
      ownId: undefined,
      description: description ?? {
        ...agent.description,
        agentId: state.id,
        version,
        endpoints,
        accessAddress: endpoints[0]?.url,
      },
    }));
  return [agent, ...others];
}
