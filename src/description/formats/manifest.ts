/** `agent-manifest.yaml`, with optional fields for all that a skill or an endpoint can say. */
import { toIdentityCode } from "../identity-code.js";
import { unlessEmpty } from "../json-value.js";
import { messages } from "../messages.js";
import type { Description, Endpoint, JsonObject, Skill } from "../model.js";
import { ANNEX_KEY } from "./annex.js";
import {
  describe,
  readDiscoverable,
  readDiscovery,
  readEndpoint,
  readLabels,
  readVersion,
} from "./attributes.js";
import { authenticationAt } from "./authentication.js";
import type { Format } from "./format.js";
import { adviseIfNoSkills, gbzSkillKeys, readSkillDetails, readSkills } from "./skills.js";

const API_VERSION = "mcp.io/v1alpha1";
const capabilityKeys = { ...gbzSkillKeys, id: "name", name: "title", description: "description" };

export const manifest: Format = {
  naturalBinding: { protocol: "http" },

  read(document) {
    document.expect("kind", "spec");
    if (document.text("apiVersion") !== API_VERSION) {
      document.deviation("apiVersion", messages.notOneOf([API_VERSION]));
    }
    document.oneOf("kind", ["Agent"]);
    const metadata = document.section("metadata");
    const spec = document.section("spec");
    const discovery = spec.section("discovery");
    const id = metadata.code("id");
    const agentId = id && toIdentityCode(id);
    const description = describe({
      agentId,
      name: metadata.requiredText("name"),
      version: readVersion(metadata),
      description: metadata.text("description"),
      skills: readSkills(spec, "capabilities", capabilityKeys, (capability) => {
        capability.expect("name");
        return readSkillDetails(capability);
      }),
      discoverable: [metadata, spec, discovery].map(readDiscoverable).every(Boolean),
      endpoints: spec.children("endpoints").map((endpoint) => readEndpoint(endpoint, "auth")),
      discovery: readDiscovery(discovery),
    });
    adviseIfNoSkills(spec, "capabilities", description.skills);
    const ownId = agentId ? undefined : id;
    return { description, labels: readLabels(metadata), ownId, annex: spec.child(ANNEX_KEY) };
  },

  write: ({ description, labels, ownId }, { annex }) => ({
    apiVersion: API_VERSION,
    kind: "Agent",
    metadata: {
      name: description.name,
      id: ownId ?? description.agentId,
      version: description.version,
      description: unlessEmpty(description.description),
      labels: unlessEmpty(labels),
    },
    spec: {
      capabilities: description.skills.map(toCapability),
      endpoints: description.endpoints.map((endpoint) => toEndpoint(endpoint, description)),
      discovery: description.discovery,
      [ANNEX_KEY]: annex,
    },
  }),
};

function toCapability({ skillId, skillName, skillDescription, ...skill }: Skill): JsonObject {
  return {
    name: skillId,
    title: skillName === skillId ? undefined : skillName,
    description: skillDescription,
    ...skill,
    tags: unlessEmpty(skill.tags),
    examples: unlessEmpty(skill.examples),
    inputTypes: unlessEmpty(skill.inputTypes),
    outputTypes: unlessEmpty(skill.outputTypes),
    dependencies: unlessEmpty(skill.dependencies),
  };
}

function toEndpoint(endpoint: Endpoint, description: Description): JsonObject {
  const { protocol, url, authentication, ...rest } = endpoint;
  const { scheme, name, ...details } = authenticationAt(endpoint, description) ?? {};
  return { protocol, url, ...rest, auth: scheme && { type: scheme, ...details, keyName: name } };
}
