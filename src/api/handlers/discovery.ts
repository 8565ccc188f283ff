import { DEFAULT_RESULTS } from "../../discovery/directory.js";
import { compileFilters } from "../../discovery/filters.js";
import { withDependencies } from "../../discovery/teams/dependencies.js";
import { planTeam } from "../../discovery/teams/plan.js";
import { enforceLimit } from "../../limits.js";
import type { Agent } from "../../registry/agent.js";
import { viewOf } from "../../registry/visibility.js";
import { version } from "../../version.js";
import type { discoveryContracts } from "../contracts/discovery.js";
import { type Handlers, pageSize } from "./context.js";

export const discoveryHandlers: Handlers<keyof typeof discoveryContracts> = {
  async search(request, context) {
    enforceLimit(context.limits, "queryCharacters", request.text.length);
    const limit = pageSize(context, request.limit, DEFAULT_RESULTS);
    const { searcher, loads, caller } = context;
    const results = await searcher.search({ ...request, limit }, viewOf(caller, request.include));
    return {
      results: results.map((result) => ({
        ...result,
        agent: loads.add(result.agent),
        instances: result.instances.map(loads.add),
      })),
    };
  },

  async planTeam({ text, minConfidence, ...filters }, { searcher, catalogue, loads, limits, caller }) {
    enforceLimit(limits, "queryCharacters", text.length);
    const view = viewOf(caller, filters.include);
    const rank = (need: string) => searcher.search({ ...filters, text: need, minConfidence }, view);
    const allowed = compileFilters(filters).admits;
    const providers = { ...view, admits: (agent: Agent) => view.admits(agent) && allowed(agent) };
    const { members, unmet } = withDependencies(
      await planTeam(text, rank),
      (dependency) => catalogue.list(dependency, providers, { limit: limits.pageSize }).agents,
    );
    return { members: members.map((member) => ({ ...member, agent: loads.add(member.agent) })), unmet };
  },

  getStatus: (_, { log, searcher, caller }) => ({
    version,
    revision: log.state.revision,
    matching: searcher.matching(viewOf(caller)),
  }),
};
