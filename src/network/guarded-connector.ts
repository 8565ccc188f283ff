import { lookup } from "node:dns/promises";
import { isIP, type Socket } from "node:net";
import { buildConnector } from "undici";
import { type AddressKind, kindOfAddress } from "./address-kind.js";
import { NetworkError, reasonOf } from "./network-error.js";

const CONNECT_TIMEOUT_MS = 5000;

export interface NetworkOptions {
  /** Kinds of address to refuse, besides link-local and cloud metadata ones, which always are. */
  refuse?: readonly Exclude<AddressKind, "forbidden">[];
  /** Gives a host name's addresses. By default the system's resolver. */
  resolve?: (hostname: string) => Promise<string[]>;
  /** Opens a socket to one of the addresses, which have passed the guard. */
  connect?: (addresses: string[], target: buildConnector.Options) => Promise<Socket>;
}

/** Connects to the very addresses that it checked, so that a name cannot change its answer in between. */
export function guardedConnector({
  refuse = [],
  resolve = resolveName,
  connect = connectTo,
}: NetworkOptions): buildConnector.connector {
  function check(address: string): void {
    const kind = kindOfAddress(address);
    if (kind !== "forbidden" && !refuse.includes(kind)) return;
    const what = kind === "forbidden" ? "link-local, cloud metadata or multicast" : kind;
    throw new NetworkError("address_refused", `${address} is a ${what} address, which is refused`, {
      mayHaveArrived: false,
    });
  }

  async function open(target: buildConnector.Options): Promise<Socket> {
    try {
      const addresses = isIP(target.hostname) ? [target.hostname] : await resolve(target.hostname);
      if (addresses.length === 0) throw new Error(`${target.hostname} has no address`);
      addresses.forEach(check);
      return await connect(addresses, target);
    } catch (cause) {
      if (cause instanceof NetworkError) throw cause;
      throw new NetworkError("agent_unreachable", reasonOf(cause), { mayHaveArrived: false, cause });
    }
  }

  return (target, callback) => {
    open(target).then(
      (socket) => callback(null, socket),
      (error) => callback(error, null),
    );
  };
}

async function resolveName(hostname: string): Promise<string[]> {
  return (await lookup(hostname, { all: true })).map(({ address }) => address);
}

function connectTo(addresses: string[], target: buildConnector.Options): Promise<Socket> {
  const checked = addresses.map((address) => ({ address, family: isIP(address) }));
  const connector = buildConnector({
    timeout: CONNECT_TIMEOUT_MS,
    autoSelectFamily: true,
    lookup: (_hostname, _options, done) => process.nextTick(done, null, checked),
  });
  return new Promise((resolve, reject) => {
    connector(target, (error, socket) => (error ? reject(error) : resolve(socket)));
  });
}
