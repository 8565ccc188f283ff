/** ACS, the agent description of ACPs. */
import { readAddress } from "../address.js";
import type { Fields } from "../fields.js";
import { asList, asObject, compact, isEmpty, pick, unlessEmpty } from "../json-value.js";
import { messages } from "../messages.js";
import type { Endpoint, JsonObject } from "../model.js";
import { ANNEX_KEY } from "./annex.js";
import { describe, readCapabilities, readProvider, readVersion, summaryOf } from "./attributes.js";
import type { Format } from "./format.js";
import {
  readRequirements,
  readSchemes,
  type Schemes,
  satisfiable,
  securityOf,
  toAuthentication,
} from "./security.js";
import { adviseIfNoSkills, cardSkillKeys, readSkills, toCardSkill } from "./skills.js";

const PROTOCOL_VERSION = "02.01";
// The form only: the segments' order changed between versions, and the check digits need the issuer's salt.
const ACPS_CODE = /^1\.2\.156\.3088(\.[0-9a-z]{1,9}){5}\.[0-9a-z]{4}$/i;
const TIMESTAMP = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/;
const providerKeys = [
  "countryCode",
  "organization",
  "department",
  "url",
  "license",
  "name",
  "domainRegistrations",
];

export const acs: Format = {
  naturalBinding: { protocol: "acps", transport: "JSONRPC" },

  read(document) {
    document.expect("active", "protocolVersion", "description", "provider", "securitySchemes", "endPoints");
    document.expect("capabilities", "defaultInputModes", "defaultOutputModes", "skills");
    if (!TIMESTAMP.test(document.text("lastModifiedTime") ?? "")) {
      document.deviation("lastModifiedTime", messages.timestamp);
    }
    const protocolVersion = document.code("protocolVersion");
    const schemes = readSchemes(document);
    const capabilities = document.section("capabilities");
    capabilities.expect("streaming", "notification", "messageQueue");
    const entityMeta = document.section("entityMeta");
    const annex = entityMeta.child(ANNEX_KEY);
    const description = describe({
      name: document.requiredText("name"),
      version: readVersion(document),
      description: document.text("description"),
      iconAddress: document.link("iconUrl"),
      provider: readProvider(document, "email"),
      capabilities: readCapabilities(capabilities, "notification"),
      defaultInputTypes: document.texts("defaultInputModes"),
      defaultOutputTypes: document.texts("defaultOutputModes"),
      skills: readSkills(document, "skills", cardSkillKeys, (skill) => {
        skill.expect("id", "name", "description", "version", "tags");
        return { metadata: unlessEmpty(compact({ version: skill.code("version") })) };
      }),
      available: document.flag("active"),
      endpoints: document.children("endPoints").map((entry) => readEndPoint(entry, schemes, protocolVersion)),
      documentationUrl: document.link("documentationUrl"),
      metadata: compact({
        securitySchemes: unlessEmpty(schemes),
        acs: compact({
          protocolVersion,
          webAppUrl: document.link("webAppUrl"),
          entityUserId: document.code("entityUserId"),
          entityMeta: unlessEmpty(entityMeta.rest()),
          certificate: document.json("certificate"),
        }),
      }),
    });
    adviseIfNoSkills(document, "skills", description.skills);
    return { description, labels: {}, ownId: readCode(document), annex };
  },

  write({ description, ownId = "" }, { annex, updatedAt = new Date().toISOString() }) {
    const { provider = {}, capabilities } = description;
    const leftovers = asObject(description.metadata?.acs);
    const { schemes, requirements } = securityOf(description);
    return {
      // Blank until an ACPs registry gives one.
      aic: ACPS_CODE.test(ownId) ? ownId : "",
      active: description.available,
      lastModifiedTime: updatedAt,
      protocolVersion: leftovers.protocolVersion ?? PROTOCOL_VERSION,
      name: description.name,
      description: summaryOf(description),
      version: description.version,
      iconUrl: description.iconAddress,
      documentationUrl: description.documentationUrl,
      provider: { ...pick(provider, providerKeys), email: provider.contactEmail },
      securitySchemes: schemes,
      endPoints: description.endpoints.map((endpoint) => toEndPoint(endpoint, schemes, requirements)),
      capabilities: {
        streaming: capabilities.streaming ?? false,
        notification: capabilities.pushNotifications ?? false,
        messageQueue: asList(capabilities.messageQueue),
      },
      defaultInputModes: description.defaultInputTypes,
      defaultOutputModes: description.defaultOutputTypes,
      skills: description.skills.map((skill) => ({
        ...toCardSkill(skill),
        version: skill.metadata?.version ?? description.version,
      })),
      ...pick(leftovers, ["webAppUrl", "entityUserId", "certificate"]),
      entityMeta: annex ? { ...asObject(leftovers.entityMeta), [ANNEX_KEY]: annex } : leftovers.entityMeta,
    };
  },
};

function readCode(document: Fields): string | undefined {
  if (document.peek("aic") === undefined) document.expect("aic");
  const code = document.text("aic");
  if (code === undefined || ACPS_CODE.test(code)) return code?.toUpperCase();
  document.deviation("aic", messages.acpsCode);
  return code;
}

function readEndPoint(fields: Fields, schemes: Schemes, protocolVersion: string | undefined): Endpoint {
  fields.expect("url", "transport");
  const transport = fields.text("transport")?.toUpperCase().replace("HTTP_JSON", "HTTP+JSON");
  const binding = { protocol: "acps", transport };
  const security = readRequirements(fields, "security", schemes);
  return compact({
    url: readAddress(fields, "url", binding),
    ...binding,
    protocolVersion,
    authentication: isEmpty(security) ? undefined : toAuthentication(schemes, security),
    metadata: isEmpty(security) ? undefined : { security },
  });
}

function toEndPoint(endpoint: Endpoint, schemes: Schemes, shared: JsonObject[]): JsonObject {
  const { url, protocol, transport = protocol, authentication, metadata } = endpoint;
  const security = metadata?.security ?? (authentication ? [] : shared);
  return {
    url,
    transport: transport.toUpperCase().replace("HTTP+JSON", "HTTP_JSON"),
    security: unlessEmpty(satisfiable(security, schemes)),
  };
}
