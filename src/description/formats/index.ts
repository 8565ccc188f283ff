import type { FormatName } from "../format-names.js";
import { asList, asObject } from "../json-value.js";
import type { JsonObject } from "../model.js";
import { type CardVersion, readCard } from "./a2a-read.js";
import { writeCard } from "./a2a-write.js";
import { acs } from "./acs.js";
import type { Format } from "./format.js";
import { gbz185, gbz185Sdk } from "./gbz185.js";
import { manifest } from "./manifest.js";
import { MCP_NAME, mcp } from "./mcp.js";

const a2a = (version: CardVersion): Format => ({
  naturalBinding: { protocol: "a2a", transport: "JSONRPC" },
  read: (card) => readCard(card, version),
  write: ({ description }, { annex }) => writeCard(description, version, annex),
});

export const formats: Record<FormatName, Format> = {
  gbz185,
  "gbz185-sdk": gbz185Sdk,
  a2a: a2a("1.0"),
  "a2a-0.3": a2a("0.3"),
  "a2a-0.2": a2a("0.2"),
  manifest,
  mcp,
  acs,
};

/** Real documents borrow each other's fields, so the most telling ones are tried first. */
export function recognize(document: JsonObject): FormatName | undefined {
  const has = (...keys: string[]) => keys.some((key) => key in document);
  const hasGbzSkills = "skillId" in asObject(asList(document.skills)[0]);

  if (hasGbzSkills || has("accessAddress", "accessMethod", "defaultInputTypes")) return gbzSpelling(document);
  if (has("aic", "endPoints")) return "acs";
  if (has("supportedInterfaces", "defaultInputModes", "preferredTransport")) return cardVersion(document);
  if (has("apiVersion", "spec") && !has("name")) return "manifest";
  if (has("remotes", "packages", "version_detail")) return "mcp";
  if (typeof document.$schema === "string" && document.$schema.includes("modelcontextprotocol")) return "mcp";
  if (has("agentId") && !has("url")) return gbzSpelling(document);
  if (has("skills", "protocolVersion") || (has("url") && has("name"))) return cardVersion(document);
  return typeof document.name === "string" && MCP_NAME.test(document.name) ? "mcp" : undefined;
}

function gbzSpelling({ accessMethod, defaultInputTypes, provider }: JsonObject): FormatName {
  if (typeof accessMethod === "string") return "gbz185";
  // The SDK needs no address, and always has a provider and types.
  const isSdk = Array.isArray(accessMethod) || (provider && defaultInputTypes);
  return isSdk ? "gbz185-sdk" : "gbz185";
}

function cardVersion(card: JsonObject): FormatName {
  const interfaces = card.supportedInterfaces ?? card.supported_interfaces;
  if (asList(interfaces).length > 0) return "a2a";
  const stated = card.protocolVersion ?? card.protocol_version;
  if (stated === undefined) return "url" in card ? "a2a-0.2" : "a2a";
  return /^0\.[12](\.|$)/.test(JSON.stringify(stated).replaceAll('"', "")) ? "a2a-0.2" : "a2a-0.3";
}
