import { hasVariables } from "../address.js";
import { asList, asObject, pick, unlessEmpty } from "../json-value.js";
import type { Description, Endpoint, JsonObject } from "../model.js";
import { type CardVersion, GBZ185_EXTENSION } from "./a2a-read.js";
import { summaryOf, typesOrText } from "./attributes.js";
import { satisfiable, securityOf, wrapRequirement, wrapScheme } from "./security.js";
import { toCardSkill } from "./skills.js";

const OLDER_FLOWS = ["authorizationCode", "clientCredentials", "implicit", "password"];

export function writeCard(description: Description, version: CardVersion, annex?: JsonObject): JsonObject {
  const { provider, capabilities } = description;
  const isCurrent = version === "1.0";
  // Any other endpoint would send callers to an address that does not speak A2A.
  const endpoints = description.endpoints.filter(
    ({ protocol, url }) => protocol === "a2a" && !hasVariables(url),
  );
  const { schemes, requirements } = securityOf(description, (scheme) => existsIn(version, scheme));
  const security = (list: JsonObject[]) =>
    isCurrent
      ? { securityRequirements: unlessEmpty(list.map(wrapRequirement)) }
      : { security: unlessEmpty(list) };
  const extensions = [...asList(capabilities.extensions)];
  if (annex) extensions.push({ uri: GBZ185_EXTENSION, description: "GB/Z 185 attributes", params: annex });

  return {
    name: description.name,
    description: summaryOf(description),
    version: description.version,
    ...(isCurrent ? { supportedInterfaces: endpoints.map(toInterface) } : olderAddresses(endpoints, version)),
    provider: provider?.organization && provider.url ? pick(provider, ["organization", "url"]) : undefined,
    iconUrl: description.iconAddress,
    documentationUrl: description.documentationUrl,
    capabilities: {
      ...pick(capabilities, ["streaming", "pushNotifications"]),
      ...pick(capabilities, [isCurrent ? "extendedAgentCard" : "stateTransitionHistory"]),
      extensions: unlessEmpty(extensions),
    },
    supportsAuthenticatedExtendedCard: isCurrent ? undefined : capabilities.extendedAgentCard,
    securitySchemes: unlessEmpty(
      Object.fromEntries(
        Object.entries(schemes).map(([name, scheme]) => [name, isCurrent ? wrapScheme(scheme) : scheme]),
      ),
    ),
    ...security(requirements),
    defaultInputModes: typesOrText(description.defaultInputTypes),
    defaultOutputModes: typesOrText(description.defaultOutputTypes),
    skills: description.skills.map((skill) => ({
      ...toCardSkill(skill),
      ...(version !== "0.2" && security(satisfiable(skill.metadata?.security, schemes))),
    })),
  };
}

function existsIn(version: CardVersion, { type, flows }: JsonObject): boolean {
  if (type === "mutualTLS") return version !== "0.2";
  return type !== "oauth2" || version === "1.0" || OLDER_FLOWS.some((flow) => asObject(flows)[flow]);
}

function toInterface({ url, transport = "JSONRPC", protocolVersion = "1.0", tenant }: Endpoint): JsonObject {
  return { url, protocolBinding: transport, protocolVersion, tenant };
}

function olderAddresses(endpoints: Endpoint[], version: CardVersion): JsonObject {
  // An agent that serves both generations lists each; an older caller needs the older address.
  const older = endpoints.filter(({ protocolVersion }) => protocolVersion?.startsWith("0"));
  const usable = unlessEmpty(older) ?? endpoints;
  const interfaces = usable.map(({ url, transport = "JSONRPC" }) => ({ url, transport }));
  const stated = usable[0]?.protocolVersion;
  return {
    protocolVersion: stated?.startsWith(version) ? stated : version === "0.3" ? "0.3.0" : "0.2.5",
    url: interfaces[0]?.url,
    preferredTransport: interfaces[0]?.transport,
    additionalInterfaces: interfaces.length > 1 ? interfaces : undefined,
  };
}
