export const codeOf = (agent, instance = 1) => `1.2.156.3088.1.TEST.TEAM.${agent}.${instance}`.toUpperCase();

/** A GB/Z 185.4 card with one skill. */
export function card(name, { skill = {}, ...fields } = {}) {
  return {
    name,
    version: "1.0.0",
    description: `${name} does its job`,
    accessAddress: "http://127.0.0.1:9/",
    accessMethod: "JSONRPC",
    skills: [{ skillId: "main", skillName: name, skillDescription: `The work of ${name}`, ...skill }],
    ...fields,
  };
}

export function manifest(
  name,
  { id = `${name}-1`, url = "http://127.0.0.1:9", labels = {}, capability = {}, ...spec } = {},
) {
  return {
    apiVersion: "mcp.io/v1alpha1",
    kind: "Agent",
    metadata: { name, id, version: "1.0.0", labels },
    spec: {
      capabilities: [{ name: "work", description: `The work of ${name}`, ...capability }],
      endpoints: [{ protocol: "http", url }],
      ...spec,
    },
  };
}

export function mcpServer(name, fields = {}) {
  return {
    name,
    version: "1.0.0",
    description: "Looks things up",
    remotes: [{ type: "streamable-http", url: "http://127.0.0.1:9/mcp" }],
    ...fields,
  };
}

export const namesOf = (agents) => agents.map((item) => (item.agent ?? item).description.name);
