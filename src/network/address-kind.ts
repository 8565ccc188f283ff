import ipaddr from "ipaddr.js";

/** `forbidden` is what no agent lives at: link-local, cloud metadata, multicast and broadcast addresses. */
export type AddressKind = "forbidden" | "loopback" | "private" | "public";

// The metadata services that lie outside the link-local ranges.
const cloudMetadata = [
  "100.100.100.200/32", // Alibaba Cloud
  "100.96.0.96/32", // Volcengine
  "168.63.129.16/32", // Azure
  "192.0.0.192/32", // Oracle Cloud
  "fd00:c1::a9fe:a9fe/128", // Oracle Cloud
  "fd00:ec2::/32", // AWS
  "fd20:ce::254/128", // Google Cloud
].map((range) => ipaddr.parseCIDR(range));

/** IPv6 ranges that carry an IPv4 address, and the byte at which it starts. */
const ipv4Carriers = [
  { range: "::ffff:0:0/96", offset: 12 }, // mapped
  { range: "::ffff:0:0:0/96", offset: 12 }, // translated
  { range: "::/96", offset: 12 }, // compatible
  { range: "64:ff9b::/32", offset: 12 }, // NAT64
  { range: "2002::/16", offset: 2 }, // 6to4
].map(({ range, offset }) => ({ range: ipaddr.parseCIDR(range), offset }));

type Address = ipaddr.IPv4 | ipaddr.IPv6;

function isIn(address: Address, range: [Address, number]): boolean {
  return address.kind() === range[0].kind() && address.match(range);
}

function unwrap(address: Address): Address {
  const carrier = ipv4Carriers.find(({ range }) => isIn(address, range));
  if (!carrier || address.range() === "loopback") return address;
  return ipaddr.fromByteArray(address.toByteArray().slice(carrier.offset, carrier.offset + 4));
}

export function kindOfAddress(text: string): AddressKind {
  if (!ipaddr.isValid(text)) return "forbidden";
  const address = unwrap(ipaddr.parse(text));
  if (cloudMetadata.some((range) => isIn(address, range))) return "forbidden";
  switch (address.range()) {
    case "linkLocal":
    case "multicast":
    case "broadcast":
      return "forbidden";
    case "loopback":
    case "unspecified": // a connection to 0.0.0.0 reaches this machine
      return "loopback";
    case "unicast":
      return "public";
    default:
      return "private";
  }
}

/** Whether a URL means "this machine" to whoever reads it. */
export function namesLoopback(url: URL): boolean {
  return url.hostname === "localhost" || kindOfAddress(url.hostname.replace(/^\[|\]$/g, "")) === "loopback";
}
