import type { Endpoint, Skill } from "../../description/model.js";
import { isHttpUrl } from "../../network/network.js";
import type { Agent } from "../../registry/agent.js";

/** One place to send a request to: an instance, at one of its endpoints. */
export interface Target {
  agent: Agent;
  endpoint: Endpoint;
  /** The skill or tool that the request is for. An MCP server may have tools that its record does not list. */
  skillId?: string;
}

export function skillOf({ agent, skillId }: Pick<Target, "agent" | "skillId">): Skill | undefined {
  return agent.description.skills.find((skill) => skill.skillId === skillId);
}

/** The origins that a record lists, and so the only ones that its agent may redirect to. */
export function originsOf({ description }: Agent): string[] {
  return description.endpoints.filter(({ url }) => isHttpUrl(url)).map(({ url }) => new URL(url).origin);
}

export function keyOf({ agent, endpoint }: Target): string {
  return `${agent.id} ${endpoint.url}`;
}

/** With the address as the record has it, since the values of its placeholders may be secret. */
export function describeTarget({ agent, endpoint }: Target): string {
  return `"${agent.description.name}" at ${endpoint.url}`;
}
