import type { SearchResult } from "../../discovery/search-result.js";
import { HuangyeError } from "../../errors.js";
import type { Agent } from "../../registry/agent.js";
import { instancesOf } from "../instances.js";
import { objectionToAgent, objectionToEndpoint } from "./suitability.js";
import { originsOf, type Target } from "./target.js";

export interface Plan {
  /** In the order to try them. All are one owner's, so that a failure sends the request to no stranger. */
  targets: Target[];
  /** Other owners' agents that suit too. Only the caller may choose those. */
  alternatives: Agent[];
}

export function planCall(results: SearchResult[]): Plan {
  if (results.length === 0) throw new HuangyeError("no_match", "No agent fits this request.");
  const checked = results.map(check);
  const targets = checked.flatMap((result) => result.targets);
  const owner = targets[0]?.agent.owner;
  if (owner === undefined) {
    const lines = checked.map(({ agent, objections }) => {
      return `  "${agent.description.name}" ${[...objections].join("; ")}.`;
    });
    throw new HuangyeError(
      "unsuitable_agent",
      ["No agent that fits this request can be asked:", ...lines].join("\n"),
    );
  }
  return {
    targets: targets.filter(({ agent }) => agent.owner === owner),
    alternatives: checked
      .filter((result) => result.targets.length > 0 && result.agent.owner !== owner)
      .map(({ agent }) => agent),
  };
}

function check(result: SearchResult): { agent: Agent; targets: Target[]; objections: Set<string> } {
  const objections = new Set<string>();
  function passes(objection: string | undefined): boolean {
    if (objection) objections.add(objection);
    return !objection;
  }
  const targets = instancesOf(result)
    .filter(({ description }) => passes(objectionToAgent(description, result.skillId)))
    .flatMap((agent) => {
      const { description } = agent;
      const endpoints = description.endpoints.filter((one) => passes(objectionToEndpoint(description, one)));
      // A server that is down is so for all its endpoints.
      return [...new Set(originsOf(agent))].flatMap((origin) => {
        const endpoint = endpoints.find(({ url }) => new URL(url).origin === origin);
        return endpoint ? [{ agent, endpoint }] : [];
      });
    });
  return { agent: result.agent, targets, objections };
}
