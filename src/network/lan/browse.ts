import { setTimeout as sleep } from "node:timers/promises";
import type { Service } from "bonjour-service";
import { kindOfAddress } from "../address-kind.js";
import { closeResponder, openResponders, SERVICE_TYPE } from "./responders.js";

// Multicast gets lost, above all on Wi-Fi.
const QUERIES = 3;
const WAIT_MS = 350;
const MOST_PEERS = 256;

/** The URLs of the cards that are advertised on the local network now. It takes about a second. */
export async function browse(): Promise<URL[]> {
  const responders = await openResponders();
  const browsers = responders.map((responder) => responder.find({ type: SERVICE_TYPE }));
  for (let sent = 1; sent <= QUERIES; sent++) {
    await sleep(WAIT_MS);
    if (sent < QUERIES) for (const browser of browsers) browser.update();
  }
  await Promise.all(responders.map(closeResponder));
  const heard = new Map(browsers.flatMap(({ services }) => services).map((each) => [each.fqdn, each]));
  return [...heard.values()].flatMap((service) => cardUrlOf(service) ?? []).slice(0, MOST_PEERS);
}

/** On the host that sent the packet, whatever its records say: a peer may point at nobody but itself. */
function cardUrlOf({ referer, port, txt }: Service): URL | undefined {
  const path: unknown = txt?.path;
  if (!referer || kindOfAddress(referer.address) === "loopback") return undefined;
  if (typeof path !== "string" || !path.startsWith("/")) return undefined;
  return URL.parse(`http://${referer.address}:${port}${path}`) ?? undefined;
}
