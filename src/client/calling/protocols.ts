import type { Endpoint } from "../../description/model.js";
import { transportOf } from "../a2a/transports.js";
import type { Driver } from "./target.js";

interface Protocol {
  speaks(endpoint: Endpoint): boolean;
  /** A protocol's SDK is loaded by the first call that needs it. */
  loadDriver(): Promise<Driver>;
}

const protocols: Protocol[] = [
  {
    speaks: (endpoint) => transportOf(endpoint) !== undefined,
    loadDriver: async () => (await import("../a2a/driver.js")).callA2a,
  },
];

export const SPOKEN_PROTOCOLS = "A2A over JSON-RPC or HTTP+JSON";

export function protocolFor(endpoint: Endpoint): Protocol | undefined {
  return protocols.find((protocol) => protocol.speaks(endpoint));
}
