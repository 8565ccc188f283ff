import type { Path } from "./findings.js";
import { saysNothing } from "./formats/annex.js";
import { isEmpty, isObject } from "./json-value.js";
import type { Declaration, Endpoint } from "./model.js";

/** The places in the record's description (and its `labels` and `ownId`) that a copy lacks or has changed. */
export function findLosses(original: Declaration, copy: Declaration): Path[] {
  // These two only repeat the first endpoint.
  const { accessAddress, accessMethod, endpoints, ...attributes } = original.description;
  const { labels, ownId } = original;
  return [
    ...differences({ ...attributes, labels, ownId }, { ...copy, ...copy.description }, []),
    ...lostEndpoints(endpoints, copy.description.endpoints),
  ];
}

/** The attributes that a copy states though the original does not. */
export function findDefaults(original: Declaration, copy: Declaration): Path[] {
  return (["description", "defaultInputTypes", "defaultOutputTypes"] as const)
    .filter((key) => isEmpty(original.description[key]) && !isEmpty(copy.description[key]))
    .map((key) => [key]);
}

/** Paired by address, so that one dropped endpoint does not make the later ones look changed. */
function lostEndpoints(originals: Endpoint[], copies: Endpoint[]): Path[] {
  const byUrl = new Map<string, Endpoint[]>();
  for (const copy of copies.toReversed()) {
    if (!byUrl.get(copy.url)?.push(copy)) byUrl.set(copy.url, [copy]);
  }
  return originals.flatMap((endpoint, at) =>
    differences(endpoint, byUrl.get(endpoint.url)?.pop(), ["endpoints", at]),
  );
}

function differences(original: unknown, copy: unknown, path: Path): Path[] {
  if (original === copy || saysNothing(path.at(-1) ?? "", original)) return [];
  if (Array.isArray(original) && Array.isArray(copy)) {
    return original.flatMap((item, at) => differences(item, copy[at], [...path, at]));
  }
  if (isObject(original) && isObject(copy)) {
    return Object.keys(original).flatMap((key) => differences(original[key], copy[key], [...path, key]));
  }
  return [path];
}
