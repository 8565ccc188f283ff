import type { Endpoint } from "../../description/model.js";
import { transportOf } from "../a2a/transports.js";
import { httpDriver } from "../http/driver.js";
import type { Driver } from "./driver.js";

export interface Protocol {
  speaks(endpoint: Endpoint): boolean;
  /** A protocol's SDK is loaded by the first call that needs it. */
  createDriver(): Promise<Driver>;
}

const protocols: Protocol[] = [
  {
    speaks: ({ protocol }) => protocol === "http",
    createDriver: async () => httpDriver,
  },
  {
    speaks: (endpoint) => transportOf(endpoint) !== undefined,
    createDriver: async () => new (await import("../a2a/driver.js")).A2aDriver(),
  },
  {
    speaks: ({ protocol, transport }) => protocol === "mcp" && transport !== "stdio",
    createDriver: async () => new (await import("../mcp/driver.js")).McpDriver(),
  },
];

export const SPOKEN_PROTOCOLS = "plain HTTP, A2A over JSON-RPC or HTTP+JSON, and MCP over HTTP";

export function protocolFor(endpoint: Endpoint): Protocol | undefined {
  return protocols.find((protocol) => protocol.speaks(endpoint));
}
