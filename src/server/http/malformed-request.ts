import type { Server } from "node:http";
import type { Socket } from "node:net";
import { type Duplex, duplexPair, pipeline } from "node:stream";

type ParseError = NodeJS.ErrnoException & { rawPacket?: Buffer };

const WHOLE_GET = /^(GET \S*[\x80-\xff][^\r\n]*)(\r\n.*\r\n)\r\n$/s;

/** What Node answers when nobody listens for these errors. */
const statusLines: Record<string, string> = {
  HPE_HEADER_OVERFLOW: "431 Request Header Fields Too Large",
  ERR_HTTP_REQUEST_TIMEOUT: "408 Request Timeout",
};

/**
 * `curl "…?name=教室"` sends the Chinese unescaped, which Node's parser refuses. Such a request is escaped and
 * handed to the server again, as a connection of its own.
 */
export function answerMalformedRequest(server: Server, error: ParseError, socket: Duplex): void {
  if (socket.writableEnded || socket.isPaused()) return;
  const packet = error.code === "HPE_INVALID_URL" ? error.rawPacket?.toString("latin1") : undefined;
  const [, requestLine, headers] = WHOLE_GET.exec(packet ?? "") ?? [];
  if (!requestLine) {
    const status = statusLines[error.code ?? ""] ?? "400 Bad Request";
    socket.end(`HTTP/1.1 ${status}\r\nConnection: close\r\n\r\n`, () => socket.destroy());
    return;
  }

  const escaped = requestLine.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16)}`);
  const [ours, theirs] = duplexPair();
  server.emit("connection", Object.assign(theirs, { remoteAddress: (socket as Socket).remoteAddress }));
  ours.write(`${escaped}${headers}Connection: close\r\n\r\n`, "latin1");
  pipeline(ours, socket.pause(), () => {
    theirs.destroy();
    socket.destroy();
  });
}
