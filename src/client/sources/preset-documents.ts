import { z } from "zod";
import { expandPaths, readDocumentFile } from "../../description/files.js";
import type { Description } from "../../description/model.js";
import { type Reading, readDocument } from "../../description/read.js";
import { defaultLimits } from "../../limits.js";
import { namesLoopback } from "../../network/address-kind.js";
import { fetchFirst } from "../../network/fetch-document.js";
import { isHttpUrl, type Network } from "../../network/network.js";
import { AGENT_LIST_PATH, cardUrlsUnder, isBareOrigin, isCardUrl } from "../../network/well-known.js";

/** The agents that advertise themselves on the local network. */
const LAN_PRESET = "mdns:";

/** A file, a folder, a URL of a document or a list of them, a host's origin, `mdns:`, or a document itself. */
export type Preset = string | object;

/** One document of a preset. Reading comes later, so that a bad one fails alone. */
export interface PresetDocument {
  location: string;
  read(): Reading | Promise<Reading>;
}

export async function documentsOf(
  preset: Preset,
  location: string,
  network: Network,
): Promise<PresetDocument[]> {
  if (typeof preset !== "string") return [{ location, read: () => readDocument(preset) }];
  if (preset === LAN_PRESET) return (await import("./lan-documents.js")).lanDocuments(network);
  if (!isHttpUrl(preset)) {
    const files = await expandPaths([preset]);
    return files.map((file) => ({
      location: file,
      read: async () => readDocument(await readDocumentFile(file)),
    }));
  }
  const url = new URL(preset);
  if (!isBareOrigin(url)) return documentsAt([preset], location, network);

  // A host may have a card of its own, a list of agents, or both.
  const outcomes = await Promise.allSettled([
    documentsAt(cardUrlsUnder(url), location, network),
    documentsAt([url.origin + AGENT_LIST_PATH], url.origin + AGENT_LIST_PATH, network),
  ]);
  const failures = outcomes.filter((outcome) => outcome.status === "rejected");
  const failure = failures.find(({ reason }) => reason.code !== "not_found") ?? failures[1];
  const documents = outcomes.flatMap((outcome) => (outcome.status === "fulfilled" ? outcome.value : []));
  return failure ? [...documents, { location, read: () => Promise.reject(failure.reason) }] : documents;
}

async function documentsAt(urls: string[], location: string, network: Network): Promise<PresetDocument[]> {
  const url = new URL(urls[0] ?? location);
  const text = await fetchFirst(urls, { network, maxBytes: defaultLimits.batchBytes });
  const list = listIn(text);
  if (list) {
    return list.map((document, index) => ({
      location: `${location}#${index + 1}`,
      read: () => readDocument(document),
    }));
  }
  const read = () => {
    const reading = readDocument(text);
    return isCardUrl(url)
      ? { ...reading, description: servedFrom(url.origin, reading.description) }
      : reading;
  };
  return [{ location, read }];
}

const Documents = z.array(z.unknown());
const AgentList = z.union([Documents, z.object({ agents: Documents }).transform(({ agents }) => agents)]);

function listIn(text: string): unknown[] | undefined {
  try {
    return AgentList.parse(JSON.parse(text.trimStart()));
  } catch {
    return undefined;
  }
}

/** In a host's own card, localhost means that host, and never the caller's machine. */
function servedFrom(origin: string, description: Description): Description {
  const endpoints = description.endpoints.map((endpoint) => {
    const url = URL.parse(endpoint.url);
    return url && namesLoopback(url) ? { ...endpoint, url: origin + url.pathname + url.search } : endpoint;
  });
  return { ...description, endpoints, accessAddress: endpoints[0]?.url };
}
