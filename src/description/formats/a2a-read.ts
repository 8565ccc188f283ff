import { readAddress } from "../address.js";
import type { Fields } from "../fields.js";
import { compact, isEmpty, unlessEmpty } from "../json-value.js";
import { messages } from "../messages.js";
import type { Description, Endpoint } from "../model.js";
import { describe, readProvider, readVersion, toA2aTransport } from "./attributes.js";
import { readAuthentication } from "./authentication.js";
import type { Draft } from "./format.js";
import { readRequirements, readSchemes, type Schemes, toAuthentication } from "./security.js";
import { adviseIfNoSkills, cardSkillKeys, readSkills } from "./skills.js";

export type CardVersion = "0.2" | "0.3" | "1.0";

/** The extension whose `params` are the annex. */
export const GBZ185_EXTENSION = "urn:huangye:a2a-extension:gbz185:v1";

/** Reads a card of any version, and hybrids; `version` decides whose rules it is held to. */
export function readCard(card: Fields, version: CardVersion): Draft {
  card.expect("description", "capabilities", "defaultInputModes", "defaultOutputModes", "skills");
  card.skip("signatures", "$schema");
  const name = card.requiredText("name");
  const provider = readProvider(card);
  if (provider && !(provider.organization && provider.url))
    card.deviation("provider", messages.providerParts);
  const schemes = readSchemes(card);
  const security = readSecurity(card, version, schemes);
  const { capabilities, annex } = readCardCapabilities(card);
  const skills = readSkills(card, "skills", cardSkillKeys, (skill) => {
    skill.expect("id", "name", "description", "tags");
    return {
      metadata: unlessEmpty(compact({ security: unlessEmpty(readSecurity(skill, version, schemes)) })),
    };
  });
  adviseIfNoSkills(card, "skills", skills);
  // Not A2A's, but too telling to drop.
  for (const key of ["authentication", "tags"]) if (card.has(key)) card.deviation(key, messages.unknownField);
  const earlyAuthentication = readAuthentication(card, "authentication");

  const description = describe({
    name,
    version: readVersion(card),
    description: card.text("description"),
    iconAddress: card.link("iconUrl"),
    provider,
    authentication: toAuthentication(schemes, security) ?? earlyAuthentication,
    capabilities,
    defaultInputTypes: card.texts("defaultInputModes"),
    defaultOutputTypes: card.texts("defaultOutputModes"),
    skills,
    endpoints: readInterfaces(card, version),
    tags: unlessEmpty(card.texts("tags")),
    documentationUrl: card.link("documentationUrl"),
    metadata: isEmpty(schemes) ? undefined : { securitySchemes: schemes, security },
  });
  return { description, labels: {}, annex };
}

function readSecurity(fields: Fields, version: CardVersion, schemes: Schemes) {
  const key =
    version === "1.0"
      ? fields.either("securityRequirements", "security")
      : fields.either("security", "securityRequirements");
  return readRequirements(fields, key, schemes);
}

function readCardCapabilities(card: Fields): { capabilities: Description["capabilities"]; annex?: Fields } {
  if (Array.isArray(card.peek("capabilities"))) {
    card.skip("capabilities");
    card.deviation("capabilities", messages.notObject);
    return { capabilities: {} };
  }
  const fields = card.section("capabilities");
  const extensions = fields.children("extensions");
  const ours = extensions.find((extension) => extension.peek("uri") === GBZ185_EXTENSION);
  ours?.skip("uri", "description", "required");
  const others = extensions.filter((extension) => extension !== ours);
  const known = compact({
    streaming: fields.flag("streaming"),
    pushNotifications: fields.flag("pushNotifications"),
    stateTransitionHistory: fields.flag("stateTransitionHistory"),
    extendedAgentCard: fields.flag("extendedAgentCard") ?? card.flag("supportsAuthenticatedExtendedCard"),
    extensions: unlessEmpty(others.map(readExtension)),
  });
  const rest = fields.rest();
  for (const key in rest) fields.deviation(key, messages.unknownField);
  return { capabilities: { ...known, ...rest }, annex: ours?.child("params") };
}

function readExtension(extension: Fields) {
  extension.expect("uri");
  return compact({
    uri: extension.text("uri"),
    description: extension.text("description"),
    required: extension.flag("required") || undefined,
    params: extension.json("params"),
  });
}

function readInterfaces(card: Fields, version: CardVersion): Endpoint[] {
  if (version === "1.0") card.expectFilled("supportedInterfaces");
  else card.expect(...(version === "0.3" ? ["url", "protocolVersion"] : ["url"]));
  const stated = card.code("protocolVersion");
  if (version !== "1.0" && stated && !stated.startsWith("0"))
    card.deviation("protocolVersion", messages.oldShape);

  const current = card.children("supportedInterfaces").map((entry) => {
    entry.expect("url", "protocolBinding", "protocolVersion");
    const transportKey =
      entry.has("transport") && !entry.has("protocolBinding") ? "transport" : "protocolBinding";
    const endpoint = readInterface(entry, transportKey, entry.code("protocolVersion") ?? stated ?? "1.0");
    return compact({ ...endpoint, tenant: entry.code("tenant") });
  });
  const olderVersion = stated ?? (version === "1.0" ? "0.3" : version);
  const older = [
    readInterface(card, "preferredTransport", olderVersion),
    ...card.children("additionalInterfaces").map((entry) => readInterface(entry, "transport", olderVersion)),
  ];

  // Older cards repeat their main address among the additional ones, and hybrids among the current ones.
  const seen = new Set(current.map(({ url }) => url));
  const isNew = ({ url, transport }: Endpoint) => {
    const key = `${transport} ${url}`;
    return !seen.has(url) && !seen.has(key) && seen.add(key);
  };
  const endpoints = [...current, ...older.filter(isNew)];
  // A 1.0 card with no address at all says nothing about an older protocol.
  return version === "1.0" && current.length === 0 ? endpoints.filter(({ url }) => url) : endpoints;
}

function readInterface(fields: Fields, transportKey: string, protocolVersion: string): Endpoint {
  const word = fields.text(transportKey) ?? "JSONRPC";
  const binding = { protocol: "a2a", transport: toA2aTransport(word) };
  if (binding.transport !== word) fields.deviation(transportKey, messages.spelling(binding.transport));
  return { url: readAddress(fields, "url", binding), ...binding, protocolVersion };
}
