import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import { Readable } from "node:stream";

/** A GET that does not keep the process alive, which the global `fetch` cannot make. */
export async function backgroundFetch(url: string, { headers, signal }: RequestInit): Promise<Response> {
  const { get } = await (/^https:/i.test(url) ? import("node:https") : import("node:http"));
  const request = get(url, {
    headers: Object.fromEntries(new Headers(headers)),
    signal: signal ?? undefined,
    agent: false,
  });
  // Once the reply has begun, its body reports any error.
  request.on("socket", (socket) => socket.unref()).on("error", () => {});
  const [reply] = (await once(request, "response")) as [IncomingMessage];
  return new Response(Readable.toWeb(reply) as ReadableStream, {
    status: reply.statusCode,
    headers: { "content-type": reply.headers["content-type"] ?? "" },
  });
}
