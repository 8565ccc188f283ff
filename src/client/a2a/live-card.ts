import type { Description, Endpoint } from "../../description/model.js";
import { readDocument } from "../../description/read.js";
import { defaultLimits } from "../../limits.js";
import { isHttpUrl } from "../../network/network.js";
import { NetworkError } from "../../network/network-error.js";
import { basePathOf, cardUrlsFor, cardUrlsUnder } from "../../network/well-known.js";
import type { Line } from "../calling/line.js";
import { isLegacy, transportOf } from "./transports.js";

const CARD_TIMEOUT_MS = 10_000;

/** How to talk to an agent. */
export interface Route {
  endpoint: Endpoint;
  streaming: boolean;
}

/** Reads the agent's live card, or else goes by its record. Throws if the agent cannot be reached. */
export async function findRoute(line: Line, signal: AbortSignal): Promise<Route> {
  const { description } = line.target.agent;
  const recorded = { ...line.target.endpoint, url: line.url };
  const address = new URL(line.url);
  const ownUrls = cardUrlsUnder(address);
  for (const url of cardUrlsFor(address)) {
    const card = await readCard(url, line, signal);
    if (!card) continue;
    // Agents may share a host, so the card at its root may be a neighbour's.
    const isOwn = ownUrls.includes(url) || card.name === description.name;
    const endpoint = chooseEndpoint(recorded, card, isOwn);
    if (endpoint) return { endpoint, streaming: card.capabilities.streaming ?? false };
  }
  return { endpoint: recorded, streaming: description.capabilities.streaming ?? false };
}

async function readCard(url: string, line: Line, signal: AbortSignal): Promise<Description | undefined> {
  const patience = AbortSignal.timeout(CARD_TIMEOUT_MS);
  try {
    // Without the version, a server that speaks both shows its 0.3 card.
    const headers = { accept: "application/json", "a2a-version": "1.0" };
    const init = { headers, signal: AbortSignal.any([signal, patience]) };
    const response = await line.fetch(url, init, defaultLimits.documentBytes);
    const text = await response.text();
    return response.ok ? readDocument(text).description : undefined;
  } catch (error) {
    if (patience.aborted || signal.aborted || isUnreachable(error)) throw error;
    // A broken card, or a redirect to a login page, says nothing about the agent behind it.
    return undefined;
  }
}

function isUnreachable(error: unknown): boolean {
  return error instanceof NetworkError && (error.code === "agent_unreachable" || !error.mayHaveArrived);
}

/**
 * The record's address wins, because cards often say localhost. The card gives the transport and version,
 * and may lengthen the path: a record's bare origin leads to the card's path on that origin.
 */
function chooseEndpoint(recorded: Endpoint, card: Description, isOwn: boolean): Endpoint | undefined {
  const address = new URL(recorded.url);
  const base = basePathOf(address);
  const rank = (one: Endpoint) =>
    Number(transportOf(one) === transportOf(recorded)) * 2 + Number(!isLegacy(one));
  const offered = card.endpoints
    .filter((one) => transportOf(one) && isHttpUrl(one.url))
    .sort((a, b) => rank(b) - rank(a));
  const calledAt = (url: string, { transport, protocolVersion, tenant = recorded.tenant }: Endpoint) => ({
    ...recorded,
    url,
    transport,
    protocolVersion,
    tenant,
  });

  const same = offered.find(({ url }) => basePathOf(new URL(url)) === base);
  if (same) return calledAt(recorded.url, same);
  if (!isOwn) return undefined;
  const below = offered.find(({ url }) => new URL(url).pathname.startsWith(`${base}/`));
  if (below) {
    const { pathname, search } = new URL(below.url);
    return calledAt(address.origin + pathname + (address.search || search), below);
  }
  return offered[0] && calledAt(recorded.url, offered[0]);
}
