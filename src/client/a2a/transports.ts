import type { Endpoint } from "../../description/model.js";

const TRANSPORTS = ["JSONRPC", "HTTP+JSON"] as const;

/** The transport to call an A2A endpoint with; undefined for gRPC and for other protocols. */
export function transportOf({ protocol, transport = "JSONRPC" }: Endpoint): string | undefined {
  return protocol === "a2a" ? TRANSPORTS.find((known) => known === transport.toUpperCase()) : undefined;
}

/** Whether the endpoint speaks a version before 1.0. */
export function isLegacy({ protocolVersion }: Endpoint): boolean {
  return protocolVersion?.startsWith("0.") ?? false;
}
