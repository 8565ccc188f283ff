/** The MCP Registry's `server.json`. What only MCP says is kept in `metadata.mcp` and each endpoint's `metadata`. */
import { readAddress } from "../address.js";
import type { Fields } from "../fields.js";
import { asObject, compact, pick, unlessEmpty } from "../json-value.js";
import { messages } from "../messages.js";
import type { Authentication, Description, Endpoint, JsonObject } from "../model.js";
import { ANNEX_KEY } from "./annex.js";
import { describe, readVersion, summaryOf } from "./attributes.js";
import { authenticationAt } from "./authentication.js";
import type { Format } from "./format.js";
import { type Input, readInputs, readPackages, readVariables } from "./mcp-packages.js";

export const MCP_NAME = /^[a-zA-Z0-9.-]+\/[a-zA-Z0-9._-]+$/;
const SCHEMA = "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json";
const PUBLISHER_META = "io.modelcontextprotocol.registry/publisher-provided";
const VERSION_RANGE = /^[\^~<>=]+\s*v?\d|\|\|| - |\.[x*](\.|$)/;
const longest = { name: 200, title: 100, description: 100, version: 255 };
const transports = ["streamable-http", "sse"];

export const mcp: Format = {
  naturalBinding: { protocol: "mcp", transport: "streamable-http" },

  read(document) {
    document.skip("$schema");
    const name = readName(document);
    document.expect("description");
    for (const [key, most] of Object.entries(longest)) {
      const value = document.peek(key);
      if (typeof value === "string" && [...value].length > most)
        document.deviation(key, messages.tooLong(most));
    }
    const icons = document.children("icons").map((icon) => ({ src: icon.link("src"), ...icon.rest() }));
    const { meta, annex } = readMeta(document);
    const repository = document.json("repository");
    const leftovers = compact({
      repository: repository?.url ? repository : undefined,
      packages: unlessEmpty(readPackages(document)),
      icons: unlessEmpty(icons.filter(({ src }) => src)),
      _meta: unlessEmpty(meta),
    });
    const description = describe({
      name,
      alias: document.text("title"),
      version: readServerVersion(document),
      description: document.text("description"),
      iconAddress: leftovers.icons?.[0]?.src,
      endpoints: document.children("remotes").map(readRemote),
      documentationUrl: document.link("websiteUrl"),
      metadata: unlessEmpty(leftovers) && { mcp: leftovers },
    });
    return { description, labels: {}, uniqueName: name, annex };
  },

  write({ description, uniqueName }, { annex }) {
    const { alias, iconAddress, endpoints } = description;
    const { repository, packages, icons, _meta } = asObject(description.metadata?.mcp);
    const meta = asObject(_meta);
    return {
      $schema: SCHEMA,
      name: uniqueName ?? description.name,
      title: alias && shorten(alias, longest.title),
      description: shorten(summaryOf(description), longest.description),
      version: description.version,
      websiteUrl: description.documentationUrl,
      repository,
      icons: icons ?? (iconAddress?.startsWith("https:") ? [{ src: iconAddress }] : undefined),
      packages,
      remotes: unlessEmpty(
        endpoints
          .filter(({ protocol }) => protocol === "mcp")
          .map((endpoint) => toRemote(endpoint, description)),
      ),
      _meta: annex
        ? { ...meta, [PUBLISHER_META]: { ...asObject(meta[PUBLISHER_META]), [ANNEX_KEY]: annex } }
        : _meta,
    };
  },
};

function readName(document: Fields): string {
  const name = document.requiredText("name");
  // Every copy of a template would claim the same name.
  if (/[<>{}$]/.test(name)) document.error("name", messages.placeholder);
  else if (name && !MCP_NAME.test(name)) document.deviation("name", messages.mcpName);
  return name;
}

function readServerVersion(document: Fields): string {
  const key = document.either("version", "version_detail");
  const holder = key === "version" ? document : document.section(key);
  const version = readVersion(holder);
  if (holder !== document) holder.rest();
  if (VERSION_RANGE.test(version)) holder.deviation("version", messages.versionRange);
  return version;
}

function readMeta(document: Fields): { meta: JsonObject; annex?: Fields } {
  const fields = document.section("_meta");
  const publisher = fields.section(PUBLISHER_META);
  const annex = publisher.child(ANNEX_KEY);
  return { meta: compact({ ...fields.rest(), [PUBLISHER_META]: unlessEmpty(publisher.rest()) }), annex };
}

function readRemote(remote: Fields): Endpoint {
  remote.expect("url");
  const typeKey = remote.either("type", "transportType");
  const word = remote.text(typeKey) ?? "";
  const transport = /\bsse\/?$/i.test(word || (remote.text("url") ?? "")) ? "sse" : "streamable-http";
  if (word !== transport) remote.deviation(typeKey, messages.notOneOf(transports));
  const binding = { protocol: "mcp", transport };
  const headers = readInputs(remote, "headers");
  return compact({
    url: readAddress(remote, "url", binding),
    ...binding,
    authentication: headers && fromHeaders(headers),
    metadata: unlessEmpty(compact({ headers, variables: readVariables(remote) })),
  });
}

function fromHeaders(headers: Input[]): Authentication | undefined {
  const isAuthorization = ({ name }: Input) => name?.toLowerCase() === "authorization";
  const needs = (input: Input, flag: string) =>
    Boolean(input[flag]) ||
    Object.values(asObject(input.variables)).some((variable) => asObject(variable)[flag]);
  const secrets = headers.filter((header) => isAuthorization(header) || needs(header, "isSecret"));
  const header = secrets.find((secret) => needs(secret, "isRequired")) ?? secrets[0];
  if (!header) return undefined;
  const { name, description, value } = header;
  const word = isAuthorization(header) && /^(bearer|basic) /i.exec(value ?? "Bearer ")?.[1];
  return compact({
    ...(word
      ? { scheme: word.toLowerCase() }
      : { scheme: "apiKey", in: "header" as const, name, template: value }),
    description,
    optional: needs(header, "isRequired") ? undefined : true,
  });
}

function toRemote(endpoint: Endpoint, description: Description): JsonObject {
  return {
    type: endpoint.transport === "sse" ? "sse" : "streamable-http",
    url: endpoint.url,
    headers: toHeaders(authenticationAt(endpoint, description)),
    ...pick(endpoint.metadata ?? {}, ["headers", "variables"]),
  };
}

function toHeaders(authentication: Authentication | undefined): Input[] | undefined {
  if (!authentication) return undefined;
  const { scheme, description, template, optional, in: place = "header" } = authentication;
  const keyName = scheme === "apiKey" && place === "header" ? authentication.name : undefined;
  const name = scheme === "bearer" ? "Authorization" : keyName;
  return name ? [{ name, description, value: template, isRequired: !optional, isSecret: true }] : undefined;
}

function shorten(text: string, most: number): string {
  const characters = [...text];
  return characters.length > most ? `${characters.slice(0, most - 1).join("")}…` : text;
}
