// Turns what an endpoint declares into the headers and query parameters of a request.
import { authenticationAt } from "../../description/formats/authentication.js";
import { asList, asObject } from "../../description/json-value.js";
import type { Authentication, JsonObject } from "../../description/model.js";
import { Unfit, unsuitable } from "../calling/failure.js";
import type { Target } from "../calling/target.js";
import { presetOf, type Supply } from "./supply.js";
import { fill, namesIn } from "./templates.js";

export interface Credentials {
  /** With names in lower case. */
  headers: Record<string, string>;
  query: Record<string, string>;
}

const BEARER_SCHEMES = ["bearer", "oauth2", "openIdConnect"];
/** `custom` is a scheme that no client can know, so the agent is called and left to decide. */
const SCHEMES_WITHOUT_CREDENTIALS = ["none", "custom"];

const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
const HEADER_VALUE = /^[\t -~]*$/;
/** These frame a request, or steer it to another host behind the same gateway. */
const RESERVED_HEADER =
  /^(host|connection|keep-alive|upgrade|expect|te|transfer-encoding|content-length|forwarded|(proxy|x-forwarded|x-original|x-rewrite)-.*)$/;

export async function credentialsFor({ agent, endpoint }: Target, supply: Supply): Promise<Credentials> {
  const credentials: Credentials = { headers: {}, query: {} };
  const authentication = authenticationAt(endpoint, agent.description) ?? { scheme: "none" };
  const place = placeOf(authentication);
  if (place && (!authentication.optional || supply.has({}))) {
    const value = await present(authentication, supply);
    if (place.in === "query") credentials.query[place.name] = value;
    else if (place.in === "cookie")
      setHeader(credentials, "cookie", `${place.name}=${forCookie(value, supply)}`);
    else setHeader(credentials, place.name, value);
  }
  for (const header of asList(endpoint.metadata?.headers).map(asObject)) {
    const name = String(header.name ?? "");
    if (name === "" || name.toLowerCase() === place?.name.toLowerCase()) continue;
    const value = await declaredValue(name, header, supply);
    if (value !== undefined) setHeader(credentials, name, value);
  }
  return credentials;
}

function placeOf({ scheme, optional, in: place = "header", name = "X-API-Key" }: Authentication) {
  if (scheme === "apiKey") return { in: place, name };
  if (scheme === "basic" || BEARER_SCHEMES.includes(scheme)) return { in: "header", name: "authorization" };
  if (optional || SCHEMES_WITHOUT_CREDENTIALS.includes(scheme)) return undefined;
  throw new Unfit(
    unsuitable(
      `needs ${scheme} credentials, which this client cannot present`,
      "It presents bearer, basic, apiKey, oauth2 and openIdConnect; use the agent's own client.",
    ),
  );
}

async function present({ scheme, template = "" }: Authentication, supply: Supply): Promise<string> {
  const what = `${scheme} credentials${scheme === "basic" ? " (user:password)" : ""}`;
  const names = namesIn(template);
  if (names.length > 1)
    return fill(template, (name) => supply.get({ name, what: `{${name}} for its ${what}` }));
  const secret = await supply.get({ what });
  const token = scheme === "basic" ? Buffer.from(secret).toString("base64") : secret;
  if (scheme === "basic") supply.secrets.push(token, secret.slice(secret.indexOf(":") + 1));
  const filled = names.length === 1 ? await fill(template, async () => token) : token;
  if (scheme === "apiKey" || filled !== token) return filled;
  return `${scheme === "basic" ? "Basic" : "Bearer"} ${token}`;
}

function forCookie(value: string, supply: Supply): string {
  const encoded = value.replace(/[^!-~]|[",;\\]/gu, encodeURIComponent);
  supply.secrets.push(encoded);
  return encoded;
}

/** A header of an MCP remote: its value by its name, or by its template. An optional one may stay away. */
async function declaredValue(name: string, header: JsonObject, supply: Supply): Promise<string | undefined> {
  const template = String(header.value ?? "");
  const variables = asObject(header.variables);
  const names = supply.has({ name }) ? [] : namesIn(template);
  const isKnown = (key: string, declaration: unknown) =>
    supply.has({ name: key }) || presetOf(declaration) !== undefined;
  const known = names.length > 0 ? names.every((key) => isKnown(key, variables[key])) : isKnown(name, header);
  if (!known && !header.isRequired && !names.some((key) => asObject(variables[key]).isRequired))
    return undefined;
  if (names.length === 0) return supply.variable({ name, what: `a value for its header ${name}` }, header);
  return fill(template, (key) =>
    supply.variable({ name: key, what: `a value for {${key}} in its header ${name}` }, variables[key]),
  );
}

function setHeader({ headers }: Credentials, name: string, value: string): void {
  if (!TOKEN.test(name) || RESERVED_HEADER.test(name.toLowerCase())) {
    throw new Unfit(
      unsuitable(`asks for the header ${name}, which is not sent`, "Its publisher must rename it."),
    );
  }
  if (!HEADER_VALUE.test(value)) {
    throw new Unfit(
      unsuitable(`cannot take that value in the header ${name}`, "It must be one line of ASCII."),
    );
  }
  headers[name.toLowerCase()] = value;
}
