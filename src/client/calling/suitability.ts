import { hasVariables } from "../../description/address.js";
import { typesMatch } from "../../description/media-types.js";
import type { Description, Endpoint } from "../../description/model.js";
import { isHttpUrl } from "../../network/network.js";
import { protocolFor, SPOKEN_PROTOCOLS } from "./protocols.js";

// The conformity check of GB/Z 185.5. Each function says what is in the way, to follow the agent's name.

/** `custom` is a scheme that no client can know, so the agent is called and left to decide. */
const SCHEMES_WITHOUT_CREDENTIALS = ["none", "custom"];

export function objectionToAgent(description: Description, skillId: string | undefined): string | undefined {
  if (!description.available) return "says that it is not available";
  if (description.endpoints.length === 0) return "has no address to call";
  const skill = description.skills.find((candidate) => candidate.skillId === skillId);
  const types = skill?.inputTypes.length ? skill.inputTypes : description.defaultInputTypes;
  if (types.length > 0 && !types.some((type) => typesMatch(type, "text/plain"))) {
    return `takes ${types.join(" or ")}, not text`;
  }
  return undefined;
}

export function objectionToEndpoint(description: Description, endpoint: Endpoint): string | undefined {
  if (!protocolFor(endpoint)) {
    const spoken = endpoint.protocol === "a2a" ? `a2a over ${endpoint.transport}` : endpoint.protocol;
    return `speaks ${spoken}, not ${SPOKEN_PROTOCOLS}`;
  }
  if (hasVariables(endpoint.url)) return `has placeholders in its address, ${endpoint.url}`;
  if (!isHttpUrl(endpoint.url)) return `has an address that is no http or https URL, ${endpoint.url}`;
  const authentication = endpoint.authentication ?? description.authentication;
  if (!authentication || authentication.optional) return undefined;
  if (SCHEMES_WITHOUT_CREDENTIALS.includes(authentication.scheme)) return undefined;
  return `needs ${authentication.scheme} credentials`;
}
