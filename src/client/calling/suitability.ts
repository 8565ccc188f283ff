// The conformity check of GB/Z 185.5: what keeps a request from an agent, told without sending anything.
import { isHttpUrl } from "../../description/address.js";
import { typesMatch } from "../../description/media-types.js";
import type { Endpoint } from "../../description/model.js";
import type { Agent } from "../../registry/agent.js";
import { accessTo } from "../secrets/access.js";
import { loadBindings, type SecretBinding, type SecretsOption } from "../secrets/bindings.js";
import { type Obstacle, Unfit, unsuitable } from "./failure.js";
import { chooseOperation, inputFor } from "./input.js";
import { type Part, plainTextOf } from "./parts.js";
import { protocolFor, SPOKEN_PROTOCOLS } from "./protocols.js";
import { skillOf, type Target } from "./target.js";

/**
 * Why a new call cannot go to this instance, and what to do about it; undefined if it can.
 * It reads the caller's secrets, and contacts no agent.
 */
export async function whyNotCallable(
  agent: Agent,
  { secrets }: { secrets?: SecretsOption } = {},
): Promise<Obstacle | undefined> {
  const bindings = loadBindings(secrets);
  const objection = objectionToAgent(agent);
  if (objection) return objection;
  const obstacles = await Promise.all(
    agent.description.endpoints.map(
      (endpoint) => objectionToEndpoint(endpoint) ?? obstacleAt({ agent, endpoint }, bindings),
    ),
  );
  if (obstacles.includes(undefined)) return undefined;
  // A missing secret is the one that the caller can mend.
  return obstacles.find((obstacle) => obstacle?.code === "missing_secret") ?? obstacles[0];
}

export function objectionToAgent({ description, weight }: Agent): Obstacle | undefined {
  if (!description.available) {
    return unsuitable("says that it is not available", "Its publisher must set `available` to true.");
  }
  if (description.endpoints.length === 0) {
    return unsuitable("has no address to call", "Register it with an `address`. No package is ever run.");
  }
  if (weight === 0) return unsuitable("is draining", "Give it a weight above 0 to send it new calls.");
  return undefined;
}

export function objectionToEndpoint(endpoint: Endpoint): Obstacle | undefined {
  const { protocol, transport, url } = endpoint;
  if (!protocolFor(endpoint)) {
    const spoken = ["a2a", "mcp"].includes(protocol) ? `${protocol} over ${transport}` : protocol;
    return unsuitable(`speaks ${spoken}`, `This client speaks ${SPOKEN_PROTOCOLS}; use the agent's own.`);
  }
  if (isHttpUrl(url)) return undefined;
  return unsuitable(`has an address that is no http or https URL, ${url}`, "Register it with an `address`.");
}

/** What stands between the caller and an endpoint that it speaks to: the message's form, or a secret. */
export async function obstacleAt(
  target: Target,
  bindings: readonly SecretBinding[],
  parts?: Part[],
): Promise<Obstacle | undefined> {
  try {
    if (parts) checkMessage(target, parts);
    await accessTo(target, bindings);
    return undefined;
  } catch (error) {
    if (error instanceof Unfit) return error.obstacle;
    throw error;
  }
}

function checkMessage(target: Target, parts: Part[]): void {
  const { agent, endpoint, skillId } = target;
  const skill = skillOf(target);
  if (endpoint.protocol === "http")
    inputFor(chooseOperation(agent.description.skills, skillId, parts), parts);
  if (endpoint.protocol === "mcp" && skill?.inputSchema) inputFor(skill, parts);
  if (endpoint.protocol === "a2a") checkTakesText(target, parts);
}

function checkTakesText(target: Target, parts: Part[]): void {
  const own = skillOf(target)?.inputTypes;
  const types = own?.length ? own : target.agent.description.defaultInputTypes;
  if (types.length === 0 || plainTextOf(parts) === undefined) return;
  if (types.some((type) => typesMatch(type, "text/plain"))) return;
  throw new Unfit(
    unsuitable(`takes ${types.join(" or ")}, not text`, "Use `send` with a part of that type."),
  );
}
