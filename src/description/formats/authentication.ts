import type { Fields } from "../fields.js";
import { compact, isEmpty, unlessEmpty } from "../json-value.js";
import type { Authentication, Description, Endpoint } from "../model.js";

export const keyPlaces = ["header", "query", "cookie"] as const;

const schemes = new Map([
  ...["none", "bearer", "basic", "apiKey", "oauth2", "openIdConnect", "mutualTLS", "custom"].map(
    (scheme) => [scheme.toLowerCase(), scheme] as const,
  ),
  ["oidc", "openIdConnect"],
  ["mtls", "mutualTLS"],
  ["x509", "mutualTLS"],
]);

export function toScheme(word: string): string {
  return schemes.get(word.toLowerCase().replace(/[-_ ]/g, "")) ?? word;
}

/** The block of a GB/Z description, a manifest's endpoint or an early A2A card. They differ only in names. */
export function readAuthentication(parent: Fields, key: string): Authentication | undefined {
  if (typeof parent.peek(key) === "string") {
    const word = parent.text(key);
    return word ? { scheme: toScheme(word) } : undefined;
  }
  const block = parent.child(key);
  if (!block || isEmpty(block.raw)) return undefined;
  const word = block.text("scheme") ?? block.text("type") ?? block.texts("schemes")[0];
  const scheme = toScheme(word ?? "custom");
  const header = scheme === "apiKey" ? (block.text("apiKeyHeader") ?? block.text("header")) : undefined;
  return compact({
    scheme,
    description: block.text("description"),
    in: block.oneOf("in", keyPlaces) ?? (header ? "header" : undefined),
    name: block.text("name") ?? block.text("keyName") ?? header,
    template: block.text("template"),
    optional: block.flag("optional") || undefined,
    metadata: unlessEmpty(block.json("metadata")),
  });
}

/** What a caller of this endpoint needs. */
export function authenticationAt(endpoint: Endpoint, description: Description): Authentication | undefined {
  return endpoint.authentication ?? description.authentication;
}
