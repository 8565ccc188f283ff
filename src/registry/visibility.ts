import { ANONYMOUS, type Caller, isInScope } from "../identity/caller.js";
import type { Agent } from "./agent.js";

export type Obstacle = "status" | "discoverable" | "health" | "groups" | "labels";

/** The one rule for what lists, searches and watches give. It makes no exception for owners or administrators. */
export function whatHides(caller: Caller, agent: Agent): Obstacle | undefined {
  if (agent.status !== "published") return "status";
  if (!agent.description.discoverable) return "discoverable";
  if (agent.health.status === "unhealthy") return "health";
  if (agent.groups.length > 0 && !agent.groups.some((group) => caller.groups.includes(group)))
    return "groups";
  return isInScope(caller, agent.labels) ? undefined : "labels";
}

export function isVisible(caller: Caller, agent: Agent): boolean {
  return whatHides(caller, agent) === undefined;
}

export function actsFor(caller: Caller, owner: string): boolean {
  return caller.role === "admin" || caller.owner === owner;
}

export function manages(caller: Caller, agent: Agent): boolean {
  return actsFor(caller, agent.owner) && isInScope(caller, agent.labels);
}

/** By id, or with `include=all`. Everyone is the anonymous owner, so that owner gets nothing extra. */
export function isReadable(caller: Caller, agent: Agent): boolean {
  return isVisible(caller, agent) || (caller.owner !== ANONYMOUS && manages(caller, agent));
}

/** The agents that exist for one caller. Views with equal keys admit the same agents. */
export interface View {
  key: string;
  admits(agent: Agent): boolean;
}

export function viewOf(caller: Caller, include?: "all"): View {
  const key = JSON.stringify([caller.groups, caller.labels, include && [caller.owner, caller.role]]);
  const rule = include ? isReadable : isVisible;
  return { key, admits: (agent) => rule(caller, agent) };
}
