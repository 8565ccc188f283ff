import { randomBytes } from "node:crypto";
import { once } from "node:events";
import type { Bonjour, ServiceConfig } from "bonjour-service";
import { messageOf } from "../../errors.js";
import { closeResponder, lanAddresses, openResponders, SERVICE_TYPE } from "./responders.js";

const LABEL_BYTES = 63;
const NETWORK_CHECK_MS = 2000;

/** One DNS label: as much of the name as fits before the suffix, cut between characters. */
export function instanceLabel(name: string, suffix: string): string {
  const plain = name.replace(/[.\\\p{Cc}]/gu, " ");
  const { read } = new TextEncoder().encodeInto(plain, new Uint8Array(LABEL_BYTES - suffix.length - 1));
  return `${plain.slice(0, read)}-${suffix}`;
}

export interface CardPlace {
  name: string;
  port: number;
  path: string;
}

/**
 * Tells the local networks where a card is on this machine, as they come and go. Resolves to a function that
 * says goodbye.
 */
export async function advertise(
  place: CardPlace,
  warn: (message: string) => void,
): Promise<() => Promise<void>> {
  const service = serviceFor(place);
  let responders: Bonjour[] = [];
  let networks: string | undefined;
  const withdraw = () => Promise.all(responders.splice(0).map(closeResponder));

  async function followNetworks(): Promise<void> {
    try {
      const addresses = lanAddresses();
      if (addresses.join() === networks) return;
      networks = addresses.join();
      await withdraw();
      responders = await openResponders(addresses);
      await Promise.all(responders.map((responder) => once(responder.publish(service), "up")));
    } catch (error) {
      warn(`${messageOf(error)} Trying again when the networks change.`);
    }
  }

  let following = followNetworks();
  await following;
  const timer = setInterval(() => (following = following.then(followNetworks)), NETWORK_CHECK_MS);
  return async () => {
    clearInterval(timer);
    await following;
    await withdraw();
  };
}

function serviceFor({ name, port, path }: CardPlace): ServiceConfig {
  const unique = randomBytes(5).toString("hex");
  return {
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
}
