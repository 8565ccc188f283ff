import { isIPv4 } from "node:net";

const PATTERN = /^(https?):\/\/(\[[\da-f:]+\]|(?:(?:[\w-]+|\*)\.)*(?:[\w-]+|\*))(?::(\d+|\*))?\/?$/;
const defaultPorts: Record<string, string> = { http: "80", https: "443" };

function parse(text: string) {
  const [, scheme = "", host = "", port = defaultPorts[scheme]] = PATTERN.exec(text.toLowerCase()) ?? [];
  return { scheme, host, labels: host.split("."), port };
}

const isNumeric = (host: string) => isIPv4(host.replaceAll("*", "0"));

/** An origin in which `*` stands for a port, a number of an IPv4 address, or a label below a domain. */
export function isOriginPattern(text: string): boolean {
  const { host, labels } = parse(text);
  return host !== "" && (isNumeric(host) || !labels.slice(-2).includes("*"));
}

export function originMatches(pattern: string, origin: string): boolean {
  const [wanted, actual] = [parse(pattern), parse(origin)];
  return (
    wanted.scheme === actual.scheme &&
    (wanted.port === "*" || wanted.port === actual.port) &&
    // Or else 10.0.*.* would take in 10.0.example.com.
    isNumeric(wanted.host) === isIPv4(actual.host) &&
    wanted.labels.length === actual.labels.length &&
    wanted.labels.every((label, at) => label === "*" || label === actual.labels[at])
  );
}
