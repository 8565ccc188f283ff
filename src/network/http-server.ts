import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { within } from "../within.js";

const SWEEP_MS = 20;

/** Without a host, on every interface. */
export async function startServer(port: number, host?: string): Promise<{ server: Server; port: number }> {
  // Longer than callers and common load balancers keep an idle connection, so that none is closed under a call.
  const server = createServer({ keepAliveTimeout: 75_000 });
  await once(server.listen({ port, host, backlog: 4096 }), "listening");
  return { server, port: (server.address() as AddressInfo).port };
}

/** Lets the requests under way finish, for so many milliseconds. */
export async function stopServer(server: Server, grace = 0): Promise<void> {
  const sweep = setInterval(() => server.closeIdleConnections(), SWEEP_MS);
  await within(grace, once(server.close(), "close"));
  clearInterval(sweep);
  server.closeAllConnections();
}
