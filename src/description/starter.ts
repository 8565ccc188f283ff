import type { FormatName } from "./format-names.js";
import { formats } from "./formats/index.js";
import type { JsonObject } from "./model.js";
import { readDocument } from "./read.js";
import { writeDocument } from "./write.js";

const greeting = {
  skillId: "greet",
  skillName: "greet",
  skillDescription: "Greets a person by name.",
  tags: ["greeting"],
  examples: ["Say hello to Li Lei"],
};

const greetingSchemas = {
  inputSchema: { type: "object", required: ["name"], properties: { name: { type: "string" } } },
  outputSchema: { type: "object", properties: { greeting: { type: "string" } } },
};

const textOnly = { defaultInputTypes: ["text/plain"], defaultOutputTypes: ["text/plain"] };
const card = { ...textOnly, capabilities: { streaming: false }, skills: [greeting] };
const gbzCard = {
  ...card,
  agentId: "1.2.156.3088.1.ORG001.TEAM01.A00001.I00001",
  provider: { organization: "My organization" },
};

/** What each starter says besides its name and address: only what its format has fields for. */
const attributes: Record<FormatName, JsonObject> = {
  gbz185: gbzCard,
  "gbz185-sdk": gbzCard,
  a2a: card,
  "a2a-0.3": card,
  "a2a-0.2": card,
  manifest: { skills: [{ ...greeting, ...greetingSchemas }], labels: { env: "development" } },
  mcp: { name: "com.example/my-agent" },
  acs: card,
};

/** A small, strictly valid document for an author to edit. */
export function starterDocument(format: FormatName): JsonObject {
  const source = {
    name: "my-agent",
    version: "0.1.0",
    description: "Say here what the agent does, in the words that its callers would use.",
    endpoints: [{ url: "http://127.0.0.1:8080", ...formats[format].naturalBinding }],
    ...attributes[format],
  };
  return writeDocument(readDocument(source, { format: "gbz185" }), format).document;
}
