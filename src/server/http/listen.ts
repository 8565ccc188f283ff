import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { HuangyeError, messageOf } from "../../errors.js";
import { answerMalformedRequest } from "./malformed-request.js";

const DRAIN_MS = 5000;

export interface Listener {
  /** How this machine reaches it. */
  localUrl: string;
  /** Lets the requests under way finish, for a few seconds. */
  close(): Promise<void>;
}

export async function listen(handle: RequestListener, host: string, port: number): Promise<Listener> {
  // Longer than the idle timeout of common load balancers, which must be the side that closes.
  const server = createServer({ keepAliveTimeout: 75_000 }, handle);
  server.on("clientError", (error, socket) => answerMalformedRequest(server, error, socket));
  try {
    await once(server.listen({ port, host, backlog: 4096 }), "listening");
  } catch (cause) {
    const inUse = (cause as NodeJS.ErrnoException).code === "EADDRINUSE";
    const reason = inUse ? "it is in use; choose another with --port" : messageOf(cause);
    throw new HuangyeError("unavailable", `Cannot listen on ${host} port ${port}: ${reason}.`, { cause });
  }

  const bound = server.address() as AddressInfo;
  const address = ["0.0.0.0", "::"].includes(bound.address) ? "127.0.0.1" : bound.address;
  return {
    localUrl: `http://${isIPv6(address) ? `[${address}]` : address}:${bound.port}`,
    async close() {
      const sweep = setInterval(() => server.closeIdleConnections(), 20);
      const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
      await once(server.close(), "close");
      clearInterval(sweep);
      clearTimeout(deadline);
    },
  };
}
