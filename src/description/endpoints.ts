import { isDeepStrictEqual } from "node:util";
import { type Binding, faultInAddress, originOf, withLowerCaseScheme } from "./address.js";
import type { Findings } from "./findings.js";
import type { Description, Endpoint } from "./model.js";

/** Puts an address given from outside in place of the first. Others on the old origin move with it. */
export function relocate(
  endpoints: Endpoint[],
  address: string,
  natural: Binding,
  findings: Findings,
): Endpoint[] {
  const [first = { url: "", ...natural }, ...others] = endpoints;
  const url = withLowerCaseScheme(address.trim());
  const fault = faultInAddress(url, first);
  if (fault) findings.error(["address"], fault);

  const [from, to] = [originOf(first.url), originOf(url)];
  const follow = (other: Endpoint): Endpoint =>
    from && to && originOf(other.url)?.toLowerCase() === from.toLowerCase()
      ? { ...other, url: to + other.url.slice(from.length) }
      : other;
  return [{ ...first, url }, ...others.map(follow)];
}

/** Drops endpoints without an address, and makes the description speak for the first that is left. */
export function settleEndpoints(description: Description): void {
  description.endpoints = description.endpoints.filter(({ url }) => url !== "");
  const [first] = description.endpoints;
  if (!first) return;
  description.accessAddress = first.url;
  description.accessMethod = first.transport ?? first.protocol;

  const shared = first.authentication;
  if (!shared) return;
  for (const endpoint of description.endpoints) {
    endpoint.authentication ??= { ...(description.authentication ?? { scheme: "none" }) };
    if (isDeepStrictEqual(endpoint.authentication, shared)) delete endpoint.authentication;
  }
  description.authentication = shared;
}
