import { z } from "zod";

export const JsonObject = z.record(z.string(), z.unknown());
export type JsonObject = z.infer<typeof JsonObject>;

export const Labels = z.record(z.string(), z.string());
export type Labels = z.infer<typeof Labels>;

export const Authentication = z
  .object({
    scheme: z
      .string()
      .describe(
        "none, bearer, basic, apiKey, oauth2, openIdConnect, mutualTLS, custom, or the document's own word",
      ),
    description: z.string().optional(),
    in: z.enum(["header", "query", "cookie"]).optional().describe("Where an apiKey goes"),
    name: z.string().optional().describe("The header, parameter or cookie that carries an apiKey"),
    template: z.string().optional().describe("The value around the secret, such as `Token {key}`"),
    optional: z.boolean().optional().describe("The agent also answers callers without credentials"),
    metadata: JsonObject.optional(),
  })
  .meta({ id: "Authentication" });
export type Authentication = z.infer<typeof Authentication>;

export const Endpoint = z
  .object({
    url: z.string().describe("May hold {placeholders}"),
    protocol: z.string().describe("a2a, mcp, http, acps, or the document's own word in lower case"),
    transport: z.string().optional().describe("JSONRPC, HTTP+JSON, GRPC, streamable-http, sse, AMQP, …"),
    protocolVersion: z.string().optional(),
    tenant: z.string().optional(),
    healthCheck: z.string().optional().describe("A path that answers 2xx while the agent is healthy"),
    authentication: Authentication.optional().describe("Set where it differs from the description's"),
    metadata: JsonObject.optional().describe("What only its format says, such as an MCP remote's headers"),
  })
  .meta({ id: "Endpoint" });
export type Endpoint = z.infer<typeof Endpoint>;

/** The 8 skill attributes of GB/Z 185.4, then what other formats add. */
export const Skill = z
  .object({
    skillId: z.string(),
    skillName: z.string(),
    skillDescription: z.string(),
    tags: z.array(z.string()),
    examples: z.array(z.string()),
    inputTypes: z.array(z.string()).describe("Empty means the description's defaults"),
    outputTypes: z.array(z.string()).describe("Empty means the description's defaults"),
    dependencies: z.array(z.union([z.string(), JsonObject])),

    inputSchema: JsonObject.optional(),
    outputSchema: JsonObject.optional(),
    path: z.string().optional().describe("Where a plain HTTP agent serves this skill"),
    idempotent: z.boolean().optional(),
    estimatedCost: JsonObject.optional(),
    allowedCallers: z.array(z.string()).optional(),
    metadata: JsonObject.optional(),
  })
  .meta({ id: "Skill" });
export type Skill = z.infer<typeof Skill>;

/** The 15 attributes of GB/Z 185.4, then the discovery constraints of 185.5, then what other formats add. */
export const Description = z
  .object({
    agentId: z.string().optional().describe("A GB/Z 185.2 code in upper case; always set in a registry"),
    name: z.string(),
    alias: z.string().optional(),
    version: z.string(),
    description: z.string(),
    iconAddress: z.string().optional(),
    provider: z
      .looseObject({ organization: z.string(), url: z.string(), contactEmail: z.string() })
      .partial()
      .optional(),
    accessAddress: z.string().optional().describe("The first endpoint's address"),
    accessMethod: z.string().optional().describe("The first endpoint's transport or protocol"),
    servingArea: z.union([z.string(), JsonObject]).optional(),
    authentication: Authentication.optional(),
    capabilities: z.looseObject({ streaming: z.boolean(), pushNotifications: z.boolean() }).partial(),
    defaultInputTypes: z.array(z.string()).describe("Empty means not stated"),
    defaultOutputTypes: z.array(z.string()).describe("Empty means not stated"),
    skills: z.array(Skill),

    discoverable: z.boolean(),
    available: z.boolean(),
    paid: z.boolean().optional(),

    endpoints: z.array(Endpoint).describe("Every way to call the agent, the preferred one first"),
    tags: z.array(z.string()).optional().describe("Tags of the agent as a whole"),
    documentationUrl: z.string().optional(),
    discovery: z
      .object({
        registryServers: z.array(z.string()),
        heartbeatInterval: z.number().describe("Seconds"),
        deregisterAfter: z.number().describe("Seconds"),
      })
      .partial()
      .optional(),
    metadata: JsonObject.optional(),
  })
  .meta({ id: "Description" });
export type Description = z.infer<typeof Description>;

/** All that a document says, whatever its format: what converters read into and write from. */
export interface Declaration {
  description: Description;
  labels: Labels;
  /** The instance's name in its own world: a manifest's `metadata.id`, an ACPs code. */
  ownId?: string;
  /** A name that one record alone may have in a registry, as an MCP name is. */
  uniqueName?: string;
}
