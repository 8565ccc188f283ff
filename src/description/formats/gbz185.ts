/** GB/Z 185.4 descriptions. One reader takes the tutorial's spelling, the SDK's and the record's own. */
import { isDeepStrictEqual } from "node:util";
import { type Binding, isHttpUrl, originOf, readAddress } from "../address.js";
import type { Fields } from "../fields.js";
import { compact, isEmpty, isObject, unlessEmpty } from "../json-value.js";
import { messages } from "../messages.js";
import type { Declaration, Description, Endpoint, JsonObject, Skill } from "../model.js";
import {
  describe,
  readEndpoint,
  readLabels,
  readOptionalAttributes,
  readVersion,
  summaryOf,
  typesOrText,
} from "./attributes.js";
import type { Draft, Format } from "./format.js";
import { completed, gbzSkillKeys, readSkillDetails, readSkills } from "./skills.js";

const jsonRpc: Binding = { protocol: "a2a", transport: "JSONRPC" };
const streamableHttp: Binding = { protocol: "mcp", transport: "streamable-http" };

const bindingByMethod = new Map<string, Binding>([
  ["a2a", jsonRpc],
  ["jsonrpc", jsonRpc],
  ["jsonrpc2.0", jsonRpc],
  ["httpjson", { protocol: "a2a", transport: "HTTP+JSON" }],
  ["grpc", { protocol: "a2a", transport: "GRPC" }],
  ["mcp", streamableHttp],
  ["streamablehttp", streamableHttp],
  ["sse", { protocol: "mcp", transport: "sse" }],
  ["https", { protocol: "http" }],
  ["rest", { protocol: "http" }],
]);

function bindingOf(method: string): Binding {
  const word = method.normalize("NFKC").toLowerCase();
  return bindingByMethod.get(word.replace(/[-+_ ]/g, "")) ?? { protocol: word };
}

/** The SDK's `type` is mostly a kind of address, which leaves the protocol to the address's scheme. */
function bindingOfSdkMethod(type: string, address: unknown): Binding {
  if (!/^(url|ip|fqdn)$/i.test(type)) return bindingOf(type);
  const scheme = typeof address === "string" ? originOf(address.trim())?.split(":")[0] : undefined;
  return bindingOf(scheme ?? type);
}

function read(document: Fields, expectOfSkill: (skill: Fields) => void): Draft {
  document.expectFilled("agentId", "description", "skills");
  const name = document.requiredText("name");
  const { agentId, ...attributes } = readOptionalAttributes(document);
  const description = describe({
    agentId,
    name,
    version: readVersion(document),
    description: document.text("description"),
    ...attributes,
    skills: readSkills(document, "skills", gbzSkillKeys, (skill) => {
      skill.expect("skillId", "skillName", "skillDescription");
      expectOfSkill(skill);
      return readSkillDetails(skill);
    }),
    endpoints: readEndpoints(document),
  });
  return { description, labels: readLabels(document), ownId: document.code("ownId") };
}

function readEndpoints(document: Fields): Endpoint[] {
  const hasMethodList = Array.isArray(document.peek("accessMethod"));
  const method = hasMethodList ? undefined : document.text("accessMethod");
  const methods = hasMethodList ? document.children("accessMethod").map(readSdkMethod) : [];
  const listed = document.children("endpoints").map((endpoint) => readEndpoint(endpoint, "authentication"));

  // `endpoints` says more than the standard's attributes, but an edit to `accessAddress` must still count.
  const [first, ...others] = listed;
  if (first)
    return [{ ...first, url: readAddress(document, "accessAddress", first) || first.url }, ...others];

  const address = document.peek("accessAddress");
  const isTutorialCard = !hasMethodList && typeof address === "string" && isHttpUrl(address.trim());
  const implied = isTutorialCard || isEmpty(address) ? jsonRpc : bindingOfSdkMethod("url", address);
  const binding = method ? bindingOf(method) : implied;
  const url = readAddress(document, "accessAddress", binding);
  const same = methods.find((endpoint) => endpoint.url === url);
  if (same) return [same, ...methods.filter((endpoint) => endpoint !== same)];
  return url || method ? [{ url, ...binding }, ...methods] : methods;
}

function readSdkMethod(method: Fields): Endpoint {
  method.expect("type", "address");
  const binding = bindingOfSdkMethod(method.text("type") ?? "url", method.peek("address"));
  return compact({
    url: readAddress(method, "address", binding),
    ...binding,
    metadata: unlessEmpty(method.json("metadata")),
  });
}

/** The 15 attributes and `discoverable` as the tutorial spells them, blank where the agent states nothing. */
export function toTutorialCard(description: Description) {
  return {
    agentId: description.agentId ?? "",
    name: description.name,
    alias: description.alias ?? "",
    version: description.version,
    description: summaryOf(description),
    iconAddress: description.iconAddress ?? "",
    provider: description.provider ?? {},
    accessAddress: description.accessAddress ?? "",
    accessMethod: description.accessMethod ?? "",
    servingArea: wordsIn(description.servingArea).join(", "),
    authentication: description.authentication ?? {},
    capabilities: description.capabilities,
    defaultInputTypes: description.defaultInputTypes,
    defaultOutputTypes: description.defaultOutputTypes,
    skills: description.skills.map((skill) => ({
      ...skill,
      skillDescription: completed(skill).skillDescription,
    })),
    discoverable: description.discoverable,
  };
}

function wordsIn(value: unknown): string[] {
  if (value === undefined || value === null) return [];
  return typeof value === "object" ? Object.values(value).flatMap(wordsIn) : [String(value)];
}

/** Both spellings let unknown fields pass, so what the standard lacks stands beside its attributes. */
function additions({ description, labels, ownId }: Declaration): JsonObject {
  const { available, paid, tags, documentationUrl, discovery, metadata, endpoints } = description;
  const implied = endpoints.map(({ url, protocol, transport }) => ({
    url,
    ...bindingOf(transport ?? protocol),
  }));
  return {
    available: available ? undefined : false,
    paid,
    endpoints: endpoints.length < 2 && isDeepStrictEqual(endpoints, implied) ? undefined : endpoints,
    tags,
    documentationUrl,
    discovery,
    labels: unlessEmpty(labels),
    ownId,
    metadata,
  };
}

export const gbz185: Format = {
  naturalBinding: jsonRpc,
  read(document) {
    document.expect("accessAddress", "accessMethod");
    const address = document.peek("accessAddress");
    const draft = read(document, () => {});
    if (draft.description.endpoints[0]?.url && typeof address === "string" && !isHttpUrl(address.trim())) {
      document.deviation("accessAddress", messages.httpAddress);
    }
    return draft;
  },
  write: (declaration) => ({ ...toTutorialCard(declaration.description), ...additions(declaration) }),
};

export const gbz185Sdk: Format = {
  naturalBinding: jsonRpc,
  read(document) {
    document.expect("provider", "capabilities");
    document.expectFilled("defaultInputTypes", "defaultOutputTypes");
    const draft = read(document, (skill) => skill.expectFilled("tags", "inputTypes", "outputTypes"));
    // The SDK's area is an object, so `write` wraps plain text.
    const { servingArea } = draft.description;
    if (
      isObject(servingArea) &&
      typeof servingArea.text === "string" &&
      Object.keys(servingArea).length === 1
    ) {
      draft.description.servingArea = servingArea.text;
    }
    return draft;
  },
  write(declaration) {
    const { description } = declaration;
    const { alias, iconAddress, accessAddress, servingArea, authentication, endpoints } = description;
    const { scheme, ...details } = authentication ?? {};
    return {
      ...toTutorialCard(description),
      alias,
      iconAddress,
      accessAddress,
      accessMethod: endpoints.map(({ url, protocol, transport, metadata }) => ({
        type: transport ?? protocol,
        address: url,
        metadata,
      })),
      servingArea: typeof servingArea === "string" ? { text: servingArea } : servingArea,
      authentication: scheme && { type: scheme === "mutualTLS" ? "x509" : scheme, ...details },
      defaultInputTypes: typesOrText(description.defaultInputTypes),
      defaultOutputTypes: typesOrText(description.defaultOutputTypes),
      skills: description.skills.map((skill) => toSdkSkill(skill, description)),
      ...additions(declaration),
    };
  },
};

function toSdkSkill(skill: Skill, { defaultInputTypes, defaultOutputTypes }: Description): JsonObject {
  return {
    ...completed(skill),
    examples: unlessEmpty(skill.examples),
    inputTypes: unlessEmpty(skill.inputTypes) ?? typesOrText(defaultInputTypes),
    outputTypes: unlessEmpty(skill.outputTypes) ?? typesOrText(defaultOutputTypes),
    dependencies: skill.dependencies.map((item) => (typeof item === "string" ? { name: item } : item)),
  };
}
