import type { RequestListener } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { HuangyeError, messageOf } from "../../errors.js";
import { startServer, stopServer } from "../../network/http-server.js";
import { answerMalformedRequest } from "./malformed-request.js";

const DRAIN_MS = 5000;

export interface Listener {
  /** How this machine reaches it. */
  localUrl: string;
  /** Lets the requests under way finish, for a few seconds. */
  close(): Promise<void>;
}

export async function listen(handle: RequestListener, host: string, port: number): Promise<Listener> {
  const { server } = await startServer(port, host).catch((cause) => {
    const reason =
      cause.code === "EADDRINUSE" ? "it is in use; choose another with --port" : messageOf(cause);
    throw new HuangyeError("unavailable", `Cannot listen on ${host} port ${port}: ${reason}.`, { cause });
  });
  server
    .on("request", handle)
    .on("clientError", (error, socket) => answerMalformedRequest(server, error, socket));

  const bound = server.address() as AddressInfo;
  const address = ["0.0.0.0", "::"].includes(bound.address) ? "127.0.0.1" : bound.address;
  return {
    localUrl: `http://${isIPv6(address) ? `[${address}]` : address}:${bound.port}`,
    close: () => stopServer(server, DRAIN_MS),
  };
}
