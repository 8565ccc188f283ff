import { z } from "zod";
import type { JsonObject } from "../../description/model.js";
import { rolesAllowedTo } from "../../identity/caller.js";
import { version } from "../../version.js";
import { type Contract, placeOf } from "./contract.js";
import { contracts, operationNames } from "./index.js";
import { Problem } from "./problem.js";

type JsonSchema = z.core.JSONSchema.BaseSchema;
type Describe = (schema: z.ZodType, io: "input" | "output") => JsonSchema;

const statusText = { 200: "Done", 201: "Created", 204: "Done" };

export function openApiDocument(): JsonObject {
  const schemas: Record<string, unknown> = {};
  const describe: Describe = (schema, io) => {
    // Wrapped, so that a named schema at the top becomes a reference too.
    const text = JSON.stringify(z.toJSONSchema(z.object({ schema }), { io }));
    const { $defs, properties } = JSON.parse(text.replaceAll('"#/$defs/', '"#/components/schemas/'));
    Object.assign(schemas, $defs);
    return properties.schema;
  };

  const paths: Record<string, JsonObject> = {};
  for (const name of operationNames) {
    const contract: Contract = contracts[name];
    const operation = {
      operationId: name,
      summary: contract.summary,
      description: `Roles: ${rolesAllowedTo(contract.access).join(", ")}.`,
      tags: [contract.path.split("/")[2]],
      ...requestOf(contract, describe(contract.input, "input")),
      responses: responsesOf(contract, describe),
    };
    paths[contract.path] = { ...paths[contract.path], [contract.method.toLowerCase()]: operation };
  }
  return {
    openapi: "3.1.0",
    info: { title: "Huangye", version, description: "The yellow pages for AI agents." },
    security: [{ token: [] }],
    paths,
    components: { schemas, securitySchemes: { token: { type: "http", scheme: "bearer" } } },
  };
}

function requestOf(contract: Contract, { properties = {}, required = [] }: JsonSchema): JsonObject {
  const inBody = (name: string) => placeOf(contract, name) === "body";
  const fields = Object.entries(properties) as [string, JsonSchema][];
  const parameters = fields
    .filter(([name]) => !inBody(name))
    .map(([name, { description, ...schema }]) => ({
      name,
      in: placeOf(contract, name),
      required: required.includes(name),
      description,
      // Where a field may be text or something else, a query carries the text, repeated for a list.
      schema: schema.anyOf?.find(({ type }) => type === "array") ?? schema.anyOf?.[0] ?? schema,
    }));

  if (contract.textBody) {
    const document = { schema: { type: "object" } };
    const content = { "application/json": document, "application/yaml": document };
    return { parameters, requestBody: { required: true, content } };
  }
  const bodyFields = fields.filter(([name]) => inBody(name));
  if (bodyFields.length === 0) return { parameters };
  const schema = {
    type: "object",
    properties: Object.fromEntries(bodyFields),
    required: required.filter(inBody),
    additionalProperties: false,
  };
  return { parameters, requestBody: { required: true, content: { "application/json": { schema } } } };
}

function responsesOf({ statuses = [200], output, streams }: Contract, describe: Describe): JsonObject {
  const mediaType = streams ? "text/event-stream" : "application/json";
  const successes = statuses.map((status) => [
    status,
    {
      description: statusText[status],
      ...(status !== 204 && { content: { [mediaType]: { schema: describe(output, "output") } } }),
    },
  ]);
  const content = { "application/problem+json": { schema: describe(Problem, "output") } };
  return { ...Object.fromEntries(successes), default: { description: "A problem", content } };
}
