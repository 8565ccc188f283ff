import { type EventEmitter, once } from "node:events";
import { networkInterfaces } from "node:os";
import { Bonjour, type ServiceConfig } from "bonjour-service";
import { HuangyeError, messageOf } from "../../errors.js";

/** `_huangye._tcp`. Its TXT record has `path`, where the card is. */
export const SERVICE_TYPE = "huangye";

/** One IPv4 address of each network that this machine is on. */
export function lanAddresses(): string[] {
  return Object.values(networkInterfaces()).flatMap(
    (all = []) => all.find(({ family, internal }) => family === "IPv4" && !internal)?.address ?? [],
  );
}

/** One for each network, since a single socket would send only along the default route. */
export async function openResponders(addresses = lanAddresses()): Promise<Bonjour[]> {
  const outcomes = await Promise.allSettled(addresses.map(openResponder));
  const responders = outcomes.flatMap((outcome) => (outcome.status === "fulfilled" ? outcome.value : []));
  if (responders.length > 0) return responders;
  const cause = outcomes.find((outcome) => outcome.status === "rejected")?.reason ?? "no IPv4 network";
  throw new HuangyeError("unavailable", `Cannot use mDNS: ${messageOf(cause)}.`, { cause });
}

export function closeResponder(responder: Bonjour): Promise<void> {
  return new Promise((resolve) => responder.unpublishAll(() => responder.destroy(resolve)));
}

async function openResponder(address: string): Promise<Bonjour> {
  // The library passes these on to multicast-dns, whatever its types say.
  const socketOptions = { interface: address, bind: "0.0.0.0" } as Partial<ServiceConfig>;
  // Without a callback it would throw when a reply cannot be sent. The asker will ask again.
  const responder = new Bonjour(socketOptions, () => {});
  // It has no public way to hear of a port that cannot be bound, which would end the process.
  const { mdns } = (responder as unknown as { server: { mdns: EventEmitter } }).server;
  mdns.on("error", () => responder.destroy());
  await once(mdns, "ready");
  return responder;
}
