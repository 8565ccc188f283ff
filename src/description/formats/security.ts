/** The OpenAPI-style security schemes of A2A and ACS. Records keep them in the form that is tagged by `type`. */
import type { Fields } from "../fields.js";
import { asList, asObject, compact, isEmpty, isObject, pick, unlessEmpty } from "../json-value.js";
import { messages } from "../messages.js";
import type { Authentication, Description, JsonObject } from "../model.js";
import { keyPlaces, toScheme } from "./authentication.js";

export type Schemes = Record<string, JsonObject>;
/** Any one of them suffices; each maps the names of schemes to scopes. An empty one admits anybody. */
export type Requirements = Record<string, string[]>[];

/** Each type with its A2A 1.0 wrapper and the fields that it cannot do without. */
const schemeTypes = [
  { type: "apiKey", wrapper: "apiKeySecurityScheme", needs: ["name", "in"] },
  { type: "http", wrapper: "httpAuthSecurityScheme", needs: ["scheme"] },
  { type: "oauth2", wrapper: "oauth2SecurityScheme", needs: ["flows"] },
  { type: "openIdConnect", wrapper: "openIdConnectSecurityScheme", needs: ["openIdConnectUrl"] },
  { type: "mutualTLS", wrapper: "mtlsSecurityScheme", needs: [] },
];

const schemeFields = [
  "description",
  "name",
  "in",
  "scheme",
  "bearerFormat",
  "flows",
  "openIdConnectUrl",
  "oauth2MetadataUrl",
];

const typeOf = (scheme: JsonObject) => schemeTypes.find(({ type }) => type === scheme.type);

export function readSchemes(document: Fields): Schemes {
  const schemes: Schemes = {};
  const map = document.section("securitySchemes");
  for (const name of map.names()) {
    const fields = map.child(name);
    if (fields) schemes[name] = readScheme(fields);
  }
  return schemes;
}

function readScheme(outer: Fields): JsonObject {
  const wrapped = schemeTypes.find(({ wrapper }) => outer.has(wrapper));
  const fields = wrapped ? outer.section(wrapped.wrapper) : outer;
  const word = wrapped?.type ?? fields.text("type") ?? "custom";
  fields.skip("x-caChallengeBaseUrl");
  const scheme = compact({
    type: /^http(Auth)?$/i.test(word) ? "http" : toScheme(word),
    description: fields.text("description"),
    name: fields.text("name"),
    in: fields.oneOf(wrapped ? fields.either("location", "in") : fields.either("in", "location"), keyPlaces),
    scheme: fields.text("scheme"),
    bearerFormat: fields.text("bearerFormat"),
    flows: fields.json("flows"),
    openIdConnectUrl: fields.link("openIdConnectUrl"),
    oauth2MetadataUrl: fields.link("oauth2MetadataUrl"),
  });
  const known = typeOf(scheme);
  if (known?.type !== word) fields.deviation("type", messages.notOneOf(schemeTypes.map(({ type }) => type)));
  for (const key of missingIn(scheme)) fields.deviation(key, messages.required);
  return scheme;
}

function missingIn(scheme: JsonObject): string[] {
  return typeOf(scheme)?.needs.filter((key) => isEmpty(scheme[key])) ?? [];
}

/** Takes `{ name: scopes }` and A2A 1.0's `{ schemes: { name: { list: scopes } } }`. */
export function readRequirements(parent: Fields, key: string, schemes: Schemes): Requirements {
  return parent.children(key).map((requirement) => {
    const map = isObject(requirement.peek("schemes")) ? requirement.section("schemes") : requirement;
    return Object.fromEntries(
      map.names().map((name) => {
        if (!Object.hasOwn(schemes, name)) map.deviation(name, messages.unknownScheme);
        return [name, isObject(map.peek(name)) ? map.section(name).texts("list") : map.texts(name)];
      }),
    );
  });
}

/** The first scheme that is required, or else the first that is offered. */
export function toAuthentication(schemes: Schemes, requirements: Requirements): Authentication | undefined {
  const [name] = [...requirements.flatMap(Object.keys), ...Object.keys(schemes)];
  if (name === undefined) return undefined;
  const scheme = (Object.hasOwn(schemes, name) && schemes[name]) || { type: "custom" };
  return compact({
    scheme: toScheme(String(scheme.type === "http" ? (scheme.scheme ?? "custom") : scheme.type)),
    ...pick(scheme, ["description", "in", "name"]),
    optional: requirements.length === 0 || requirements.some(isEmpty) || undefined,
  });
}

/** The schemes that a document declared, or else the one that its authentication amounts to. */
export function securityOf({ metadata, authentication }: Description, canWrite = (_: JsonObject) => true) {
  const { declared, required } = metadata?.securitySchemes
    ? { declared: asObject(metadata.securitySchemes), required: metadata.security }
    : fromAuthentication(authentication);
  const schemes: Schemes = {};
  for (const [name, value] of Object.entries(declared)) {
    const scheme = pick(asObject(value), ["type", ...schemeFields]);
    if (typeOf(scheme) && missingIn(scheme).length === 0 && canWrite(scheme)) schemes[name] = scheme;
  }
  return { schemes, requirements: satisfiable(required, schemes) };
}

/** Leaves out the requirements that name a scheme which is not written. */
export function satisfiable(requirements: unknown, schemes: Schemes): JsonObject[] {
  return asList(requirements)
    .filter(isObject)
    .filter((requirement) => Object.keys(requirement).every((name) => Object.hasOwn(schemes, name)));
}

function fromAuthentication(authentication: Authentication | undefined): {
  declared: JsonObject;
  required: unknown;
} {
  if (!authentication) return { declared: {}, required: [] };
  const { scheme, description, name, optional } = authentication;
  const isHttp = scheme === "bearer" || scheme === "basic";
  const place = scheme === "apiKey" && { name, in: authentication.in ?? "header" };
  return {
    declared: {
      [scheme]: isHttp ? { type: "http", scheme, description } : { type: scheme, description, ...place },
    },
    required: optional ? [{ [scheme]: [] }, {}] : [{ [scheme]: [] }],
  };
}

/** A2A 1.0's form, which names `in` differently and allows an OAuth scheme one flow. */
export function wrapScheme(scheme: JsonObject): JsonObject {
  const { type, in: location, flows, ...rest } = scheme;
  const firstFlow = Object.fromEntries(Object.entries(asObject(flows)).slice(0, 1));
  return { [typeOf(scheme)?.wrapper ?? String(type)]: { ...rest, location, flows: unlessEmpty(firstFlow) } };
}

export function wrapRequirement(requirement: JsonObject): JsonObject {
  return { schemes: Object.fromEntries(Object.entries(requirement).map(([name, list]) => [name, { list }])) };
}
