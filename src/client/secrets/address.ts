// Fills the placeholders of an address. Each value stays within the part of the URL that it stands in.
import { originOf } from "../../description/address.js";
import { asObject } from "../../description/json-value.js";
import type { Endpoint } from "../../description/model.js";
import { Unfit, unsuitable } from "../calling/failure.js";
import type { Supply } from "./supply.js";
import { fill } from "./templates.js";

const HOST_OR_PORT = /^[\w.-]+(:\d+)?$/;
const DOT_SEGMENT = /^\.\.?$/;

export async function fillOrigin(endpoint: Endpoint, supply: Supply): Promise<string> {
  const filled = await fill(originOf(endpoint.url) ?? "", async (name) => {
    const value = await valueFor(name, endpoint, supply);
    if (!HOST_OR_PORT.test(value)) throw misfit(name, "a host name or a port");
    return value;
  });
  const url = URL.parse(filled);
  if (url && !url.username && !url.password) return url.origin;
  throw new Unfit(unsuitable("has an address with no usable host", "Check the address and its values."));
}

/** What follows the origin. */
export function fillPath(endpoint: Endpoint, supply: Supply): Promise<string> {
  return fill(endpoint.url.slice(originOf(endpoint.url)?.length), async (name) => {
    const value = await valueFor(name, endpoint, supply);
    if (DOT_SEGMENT.test(value)) throw misfit(name, "more than dots");
    return encodeURIComponent(value);
  });
}

function valueFor(name: string, { url, metadata }: Endpoint, supply: Supply): Promise<string> {
  const need = { name, what: `a value for the placeholder {${name}} in ${url}` };
  return supply.variable(need, asObject(metadata?.variables)[name]);
}

function misfit(name: string, wanted: string): Unfit {
  return new Unfit(
    unsuitable(`cannot take that value for {${name}} in its address`, `It must be ${wanted}.`),
  );
}
