import { isIP } from "node:net";
import { hasVariables } from "../../description/address.js";
import type { Endpoint } from "../../description/model.js";
import { type Reading, readDocument } from "../../description/read.js";
import { namesLoopback } from "../../network/address-kind.js";
import { fetchFirst } from "../../network/fetch-document.js";
import { browse } from "../../network/lan/browse.js";
import { isHttpUrl, type Network } from "../../network/network.js";
import { hostOf, isOwnAddress } from "../../network/this-machine.js";

const CARD_TIMEOUT_MS = 3000;

/** The cards that are advertised over mDNS, fetched side by side. */
export async function lanDocuments(
  network: Network,
): Promise<{ location: string; read(): Promise<Reading> }[]> {
  const documents = (await browse()).map((url) => ({ url, reading: readPeer(url, network) }));
  await Promise.allSettled(documents.map(({ reading }) => reading));
  return documents.map(({ url, reading }) => ({ location: url.href, read: () => reading }));
}

async function readPeer(card: URL, network: Network): Promise<Reading> {
  const reading = readDocument(await fetchFirst([card.href], { network, timeout: CARD_TIMEOUT_MS }));
  // Nobody vouches for a peer's identity code, and with one it could stand in for another preset.
  const { agentId, ...description } = reading.description;
  const endpoints = description.endpoints.flatMap((endpoint) => seenFromHere(endpoint, card.hostname));
  return { ...reading, description: { ...description, endpoints, accessAddress: endpoints[0]?.url } };
}

/**
 * An address that means this machine stands for the peer. So does a name without TLS, which may resolve to
 * this machine, and seldom to anything on a LAN that needs mDNS. What cannot be judged is dropped.
 */
function seenFromHere(endpoint: Endpoint, peer: string): Endpoint[] {
  if (!isHttpUrl(endpoint.url) || hasVariables(endpoint.url)) return [];
  const url = new URL(endpoint.url);
  const host = hostOf(url);
  const meansPeer = isIP(host) ? isOwnAddress(host) : url.protocol === "http:" || namesLoopback(url);
  if (!meansPeer) return [endpoint];
  url.hostname = peer;
  return [{ ...endpoint, url: url.href }];
}
