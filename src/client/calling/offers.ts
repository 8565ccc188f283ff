import type { Filters } from "../../discovery/filter-schema.js";
import { HuangyeError } from "../../errors.js";
import type { Agent } from "../../registry/agent.js";
import { skillOf } from "./target.js";

type Lookup = (filters: Filters) => Promise<Agent[]>;

/** The instances that offer a capability. Never empty. */
export async function offersOf(capability: string, filters: Filters, lookup: Lookup): Promise<Agent[]> {
  // The filter also takes a prefix, but a call is for one name.
  let agents = (await lookup({ ...filters, capability })).filter((agent) =>
    skillOf({ agent, skillId: capability }),
  );
  // A `server.json` lists no tools, so a server that the caller names is asked for them.
  if (agents.length === 0 && (filters.id || filters.name))
    agents = (await lookup(filters)).flatMap(asMcpServer);
  const named = agents.filter(({ description }) => description.name === filters.name);
  if (agents.length > 0) return named.length > 0 ? named : agents;
  const narrowed = Object.values(filters).some((value) => value !== undefined);
  throw new HuangyeError(
    "no_match",
    `No live agent${narrowed ? " that passes the filters" : ""} offers "${capability}".`,
  );
}

function asMcpServer(agent: Agent): Agent[] {
  const { description } = agent;
  const endpoints = description.endpoints.filter(({ protocol }) => protocol === "mcp");
  return endpoints.length > 0 ? [{ ...agent, description: { ...description, endpoints } }] : [];
}
