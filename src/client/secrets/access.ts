import { hasVariables, originOf } from "../../description/address.js";
import type { Target } from "../calling/target.js";
import { fillOrigin, fillPath } from "./address.js";
import { isFor, type SecretBinding } from "./bindings.js";
import { type Credentials, credentialsFor } from "./credentials.js";
import { originMatches } from "./origin-pattern.js";
import { Supply } from "./supply.js";

/** Shorter values, such as a version or a region, would black out ordinary words. */
const SHORTEST_SECRET = 4;

/** All that a request to one target carries for the caller. */
export interface Access extends Credentials {
  /** The address with its placeholders filled. */
  url: string;
  /** The caller's values that went into it. */
  secrets: string[];
}

/** Reads the secrets that the caller has bound to this agent at this origin. Throws `Unfit` if one is missing. */
export async function accessTo(target: Target, bindings: readonly SecretBinding[]): Promise<Access> {
  const { supply, origin } = await supplyFor(target, bindings);
  if (!hasVariables(originOf(target.endpoint.url) ?? "")) supply.origin = origin;
  const url = origin + (await fillPath(target.endpoint, supply));
  return { url, ...(await credentialsFor(target, supply)), secrets: supply.secrets };
}

/** A binding's own values may make up the origin, which must then still be one that it names. */
async function supplyFor(target: Target, bindings: readonly SecretBinding[]) {
  const through = async (binding?: SecretBinding) => {
    const supply = new Supply(target, binding);
    return { supply, origin: await fillOrigin(target.endpoint, supply) };
  };
  for (const binding of bindings) {
    if (!isFor(binding, target.agent)) continue;
    const filled = await through(binding);
    if ([binding.origin].flat().some((pattern) => originMatches(pattern, filled.origin))) return filled;
  }
  return through();
}

/** An agent's complaint may quote the request, in any of the forms that a value takes on its way. */
export function redact(text: string, { secrets }: Access): string {
  return secrets
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .flatMap((secret) => [
      secret,
      secret.toLowerCase(),
      encodeURIComponent(secret),
      new URLSearchParams([["", secret]]).toString().slice(1),
      JSON.stringify(secret).slice(1, -1),
    ])
    .sort((a, b) => b.length - a.length)
    .reduce((rest, form) => rest.replaceAll(form, "[secret]"), text);
}
