import { isIPv6 } from "node:net";
import { namesLoopback } from "../network/address-kind.js";
import { DEFAULT_HOST } from "../network/defaults.js";
import { hostOf } from "../network/this-machine.js";

const EVERY_INTERFACE = ["0.0.0.0", "::"];

export function portOf(url: URL): number {
  return Number(url.port || (url.protocol === "https:" ? 443 : 80));
}

/** An agent whose address is a loopback one stays off the network. Undefined means every interface. */
export function defaultHostFor(address: URL): string | undefined {
  if (!namesLoopback(address)) return undefined;
  return address.hostname === "localhost" ? DEFAULT_HOST : hostOf(address);
}

/** The document's address, moved to the host and port that the program chose in place of its own. */
export function movedTo(declared: URL, host: string | undefined, port: number): string {
  // The program speaks no TLS, so this is the address of a proxy before it.
  if (declared.protocol === "https:") return declared.href;
  const url = new URL(declared);
  url.port = String(port);
  if (host && !EVERY_INTERFACE.includes(host)) url.hostname = isIPv6(host) ? `[${host}]` : host;
  return url.href.replace(/\/$/, "");
}
