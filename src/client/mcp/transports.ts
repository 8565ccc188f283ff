import {
  isJSONRPCRequest,
  ProtocolErrorCode,
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import type { Line } from "../calling/line.js";

export function sseTransport(line: Line): Transport {
  return new SSEClientTransport(new URL(line.url), { fetch: (url, init) => line.fetch(url, init) });
}

export class StreamableTransport extends StreamableHTTPClientTransport {
  constructor(line: Line) {
    super(new URL(line.url), {
      fetch: async (url, init) => {
        // The standing stream of notifications is of no use to a caller, and would keep its process alive.
        const isStanding = init?.method === "GET" && !new Headers(init.headers).has("last-event-id");
        return isStanding ? new Response(null, { status: 405 }) : line.fetch(url, init);
      },
    });
  }

  /** The SDK lets a request whose stream broke wait for its timeout. An answered request ignores this error. */
  override send(...[message, options]: Parameters<StreamableHTTPClientTransport["send"]>): Promise<void> {
    if (!isJSONRPCRequest(message) || message.method !== "tools/call") return super.send(message, options);
    const error = { code: ProtocolErrorCode.InternalError, message: "its stream ended without an answer" };
    const onRequestStreamEnd = () => this.onmessage?.({ jsonrpc: "2.0", id: message.id, error });
    return super.send(message, { ...options, onRequestStreamEnd });
  }
}
