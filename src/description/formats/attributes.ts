/** The GB/Z 185.4 attributes and our additions to them, which several formats spell alike. */
import { type Binding, readAddress } from "../address.js";
import { resemblesDiscoverable } from "../discoverable.js";
import type { Fields } from "../fields.js";
import { toIdentityCode } from "../identity-code.js";
import { compact, unlessEmpty } from "../json-value.js";
import { isLabelKey, isLabelValue } from "../label-rule.js";
import { messages } from "../messages.js";
import type { Description, Endpoint, Labels } from "../model.js";
import { readAuthentication } from "./authentication.js";

const UNVERSIONED = "0.0.0";

/** A description with only these attributes stated. */
export function describe(stated: Partial<Description> & Pick<Description, "name" | "version">): Description {
  const description = compact(stated);
  description.description ??= "";
  description.capabilities ??= {};
  description.defaultInputTypes ??= [];
  description.defaultOutputTypes ??= [];
  description.skills ??= [];
  description.endpoints ??= [];
  description.discoverable ??= true;
  description.available ??= true;
  return description as Description;
}

/** For formats that require a description where the agent has none. */
export function summaryOf({ description, skills, name }: Description): string {
  return (
    description ||
    skills
      .map((skill) => skill.skillDescription)
      .join(" ")
      .trim() ||
    name
  );
}

/** For formats that require a media type where the agent states none. */
export function typesOrText(types: string[]): string[] {
  return types.length > 0 ? types : ["text/plain"];
}

export function readVersion(fields: Fields): string {
  const version = fields.code("version");
  if (version === undefined) fields.deviation("version", messages.assumed(UNVERSIONED));
  else if (/[$<{]/.test(version)) fields.advice("version", messages.placeholder);
  return version ?? UNVERSIONED;
}

/** Unlike other flags, it may not be null: its author meant something, and a guess could publish the agent. */
export function readDiscoverable(fields: Fields): boolean {
  if (fields.raw.discoverable === null) fields.error("discoverable", messages.notFlag);
  return fields.flag("discoverable") ?? true;
}

export function readLabels(parent: Fields): Labels {
  const labels: Labels = {};
  const fields = parent.child("labels");
  if (!fields) return labels;
  for (const key of fields.names()) {
    const value = fields.code(key) ?? "";
    if (!isLabelKey(key)) fields.error(key, messages.labelKey);
    else if (!isLabelValue(value)) fields.error(key, messages.labelValue);
    else if (/^false$/i.test(value) && resemblesDiscoverable(key))
      fields.error(key, messages.strayDiscoverable);
    else labels[key] = value;
  }
  return labels;
}

export function readProvider(parent: Fields, emailKey = "contactEmail"): Description["provider"] {
  if (typeof parent.peek("provider") === "string") {
    return unlessEmpty(compact({ organization: parent.text("provider") }));
  }
  const fields = parent.child("provider");
  if (!fields) return undefined;
  const known = {
    organization: fields.text("organization"),
    url: fields.link("url"),
    contactEmail: fields.text(emailKey) ?? fields.text("contactEmail"),
  };
  return unlessEmpty(Object.assign(compact(known), fields.rest()));
}

export function readCapabilities(fields: Fields, pushKey = "pushNotifications"): Description["capabilities"] {
  const known = {
    streaming: fields.flag("streaming"),
    pushNotifications: fields.flag(pushKey) ?? fields.flag("pushNotifications"),
  };
  return Object.assign(compact(known), fields.rest());
}

export function readDiscovery(fields: Fields | undefined): Description["discovery"] {
  if (!fields) return undefined;
  return unlessEmpty(
    compact({
      registryServers: unlessEmpty(fields.texts("registryServers")),
      heartbeatInterval: fields.seconds("heartbeatInterval"),
      deregisterAfter: fields.seconds("deregisterAfter"),
    }),
  );
}

/** An endpoint in the record's own spelling, which is a manifest's too but for the name of `auth`. */
export function readEndpoint(fields: Fields, authenticationKey: string): Endpoint {
  fields.expect("url", "protocol");
  const word = fields.text("protocol")?.toLowerCase() ?? "http";
  const binding: Binding = {
    protocol: word === "https" ? "http" : word,
    transport: fields.text("transport"),
  };
  if (binding.protocol === "a2a" && binding.transport) binding.transport = toA2aTransport(binding.transport);
  return compact({
    url: readAddress(fields, "url", binding),
    ...binding,
    protocolVersion: fields.code("protocolVersion"),
    tenant: fields.code("tenant"),
    healthCheck: fields.text("healthCheck"),
    authentication: readAuthentication(fields, authenticationKey),
    metadata: unlessEmpty(fields.json("metadata")),
  });
}

const a2aTransports = new Map([
  ["JSONRPC", "JSONRPC"],
  ["JSONRPC2.0", "JSONRPC"],
  ["GRPC", "GRPC"],
  ["HTTPJSON", "HTTP+JSON"],
  ["REST", "HTTP+JSON"],
]);

/** A2A's own spelling of a transport; a custom one stays as it is. */
export function toA2aTransport(word: string): string {
  return a2aTransports.get(word.toUpperCase().replace(/[-+_ ]/g, "")) ?? word;
}

/** All but name, version, description, skills and addresses: what an annex may hold too. */
export function readOptionalAttributes(fields: Fields) {
  const isAreaText = typeof fields.peek("servingArea") !== "object";
  return {
    agentId: readAgentId(fields),
    alias: fields.text("alias"),
    iconAddress: fields.link("iconAddress"),
    provider: readProvider(fields),
    servingArea: isAreaText ? fields.text("servingArea") : unlessEmpty(fields.json("servingArea")),
    authentication: readAuthentication(fields, "authentication"),
    capabilities: readCapabilities(fields.section("capabilities")),
    defaultInputTypes: fields.texts("defaultInputTypes"),
    defaultOutputTypes: fields.texts("defaultOutputTypes"),
    discoverable: readDiscoverable(fields),
    available: fields.flag("available") ?? true,
    paid: fields.flag("paid"),
    tags: unlessEmpty(fields.texts("tags")),
    documentationUrl: fields.link("documentationUrl"),
    discovery: readDiscovery(fields.child("discovery")),
    metadata: unlessEmpty(fields.child("metadata")?.rest()),
  } satisfies Partial<Description>;
}

function readAgentId(fields: Fields): string | undefined {
  const text = fields.text("agentId");
  return text && (toIdentityCode(text) ?? fields.error("agentId", messages.identityCode));
}
