import { lookup } from "node:dns/promises";
import { portOf } from "../../agent/placement.js";
import { readDocumentFile } from "../../description/files.js";
import type { Description } from "../../description/model.js";
import { readDocument } from "../../description/read.js";
import { namesLoopback } from "../../network/address-kind.js";
import { fetchDocument } from "../../network/fetch-document.js";
import { isHttpUrl, type Network } from "../../network/network.js";
import { hostOf, isOwnAddress } from "../../network/this-machine.js";
import { isBareOrigin, isCardUrl } from "../../network/well-known.js";
import type { Check } from "../../registry/agent.js";
import { checkFor } from "../../registry/health/check.js";

/** The agent that `run` speaks for. */
export interface Subject {
  document: string;
  description: Description;
  /** In place of the document's. */
  address?: string;
  /** How this machine sees whether it is healthy. */
  check?: Check;
}

export interface Whereabouts {
  /** The advertised one, if it was given. */
  address?: string;
  local?: string;
  check?: string;
  /** The agent is a program that `run` starts, and so on this machine. */
  isChild: boolean;
}

export async function readSubject(source: string, given: Whereabouts, network: Network): Promise<Subject> {
  const url = isHttpUrl(source) ? new URL(source) : undefined;
  const document = url ? await fetchDocument(source, { network }) : await readDocumentFile(source);
  const declared = readDocument(document).description;
  const cardHost = url && (isBareOrigin(url) || isCardUrl(url)) ? url : undefined;
  const address = given.address ?? (cardHost && asServedBy(cardHost, declared));
  const { description } = readDocument(document, { address });

  const kind = given.check ?? "auto";
  const announced = checkFor(description, kind);
  const inside = checkFor(declared, kind) ?? announced;
  const local = given.local ? new URL(given.local) : cardHost;
  let check = announced;
  if (local) check = inside && moved(inside, local);
  else if (given.isChild && announced && inside && !(await isHere(announced, given)))
    check = onLoopback(inside);
  return { document, description, address, check };
}

/** In a host's own card, localhost means that host. */
function asServedBy(host: URL, { accessAddress = "" }: Description): string | undefined {
  const url = URL.parse(accessAddress);
  return url && namesLoopback(url) ? host.origin + url.pathname + url.search : undefined;
}

/** A document's host name is not looked up: it is every replica's, so another one might answer for it. */
async function isHere(check: Check, { address }: Whereabouts): Promise<boolean> {
  const host = hostOf(new URL(check.url));
  const found = address ? await lookup(host, { all: true }).catch(() => []) : [{ address: host }];
  return found.length > 0 && found.every((each) => isOwnAddress(each.address));
}

function onLoopback(check: Check): Check {
  const url = new URL(check.url);
  if (!isOwnAddress(hostOf(url))) url.hostname = "localhost";
  return { ...check, url: url.href };
}

function moved({ kind, url }: Check, place: URL): Check {
  if (kind === "tcp") return { kind, url: `tcp://${place.hostname}:${portOf(place)}` };
  const { pathname, search } = new URL(url);
  return { kind, url: place.origin + pathname + search };
}
