import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { closeResponder, openResponders, SERVICE_TYPE } from "./responders.js";

const LABEL_BYTES = 63;

/** One DNS label: as much of the name as fits before the suffix, cut between characters. */
export function instanceLabel(name: string, suffix: string): string {
  const plain = name.replace(/[.\\\p{Cc}]/gu, " ");
  const { read } = new TextEncoder().encodeInto(plain, new Uint8Array(LABEL_BYTES - suffix.length - 1));
  return `${plain.slice(0, read)}-${suffix}`;
}

/** Tells the local network where a card is on this machine. Resolves to a function that says goodbye. */
export async function advertise(name: string, port: number, path: string): Promise<() => Promise<void>> {
  const responders = await openResponders();
  const unique = randomBytes(5).toString("hex");
  const service = {
    name: instanceLabel(name, unique),
    type: SERVICE_TYPE,
    // The goodbye covers the host's addresses too, so it must not be the machine's real name.
    host: `${SERVICE_TYPE}-${unique}.local`,
    port,
    txt: { txtvers: "1", path },
    disableIPv6: true,
    // Forty random bits need no probing, and this machine's own responders would answer the probe.
    probe: false,
  };
  await Promise.all(responders.map((responder) => once(responder.publish(service), "up")));
  return async () => {
    await Promise.all(responders.map(closeResponder));
  };
}
