import { networkInterfaces } from "node:os";
import ipaddr from "ipaddr.js";
import { kindOfAddress } from "./address-kind.js";

/** Whether an IP address leads to this machine. */
export function isOwnAddress(address: string): boolean {
  if (!ipaddr.isValid(address)) return false;
  const plain = (text: string) => ipaddr.process(text).toString();
  const interfaces = Object.values(networkInterfaces()).flatMap((all = []) => all);
  return (
    kindOfAddress(address) === "loopback" || interfaces.some((own) => plain(own.address) === plain(address))
  );
}

/** Without the brackets of an IPv6 address. */
export function hostOf(url: URL): string {
  return url.hostname.replace(/^\[|\]$/g, "");
}
