import { Agent, type buildConnector, fetch, type RequestInit, type Response as UndiciResponse } from "undici";
import { guardedConnector, type NetworkOptions } from "./guarded-connector.js";
import { NetworkError, reasonOf } from "./network-error.js";

const MAX_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];
const REDIRECTS_THAT_KEEP_THE_METHOD = [307, 308];

export interface GuardedRequest extends Pick<RequestInit, "method" | "headers" | "signal"> {
  body?: string;
  /** The most that the reply's body may hold, after decompression. */
  maxBytes: number;
  /** Where a redirect may lead, besides the request's own origin. */
  origins?: readonly string[];
}

export interface PlainRequest extends Pick<GuardedRequest, "body" | "maxBytes" | "origins"> {
  headers: Record<string, string>;
  signal: AbortSignal;
}

export interface PlainReply {
  status: number;
  /** In lower case and without parameters; empty if none is given. */
  mediaType: string;
  body: Buffer;
}

/** HTTP to addresses that strangers wrote. Every failure before the body is a `NetworkError`. */
export class Network {
  readonly #connector: buildConnector.connector;
  readonly #dispatcher: Agent;

  constructor(options: NetworkOptions = {}) {
    this.#connector = guardedConnector(options);
    // How long a reply may take is for each request's signal to say.
    this.#dispatcher = new Agent({ connect: this.#connector, headersTimeout: 0, bodyTimeout: 0 });
  }

  async fetch(address: string | URL, { maxBytes, origins, ...init }: GuardedRequest): Promise<Response> {
    const response = await followRedirects(address, init.method, origins, async (url) => {
      const reply = await fetch(url, { ...init, redirect: "manual", dispatcher: this.#dispatcher });
      const location = reply.headers.get("location");
      return { reply, status: reply.status, location, discard: () => reply.body?.cancel() };
    });
    return bounded(response, maxBytes);
  }

  /** A POST whose reply is read whole. Without the web's streams it costs a fraction of `fetch`. */
  async post(address: string | URL, { maxBytes, origins, ...init }: PlainRequest): Promise<PlainReply> {
    const { statusCode, headers, body } = await followRedirects(address, "POST", origins, async (url) => {
      const { origin, pathname, search } = url;
      const reply = await this.#dispatcher.request({
        ...init,
        origin,
        path: pathname + search,
        method: "POST",
      });
      const location = reply.headers.location?.toString();
      return { reply, status: reply.statusCode, location, discard: () => reply.body.dump() };
    });
    const chunks: Buffer[] = [];
    let bytes = 0;
    for await (const chunk of body) {
      bytes += chunk.length;
      if (bytes > maxBytes) throw tooLarge(maxBytes);
      chunks.push(chunk);
    }
    const mediaType = String(headers["content-type"] ?? "")
      .replace(/\s*;.*/, "")
      .toLowerCase();
    return { status: statusCode, mediaType, body: Buffer.concat(chunks) };
  }

  /** Opens a connection to `tcp://host:port`, and closes it again. */
  knock(address: string, signal: AbortSignal): Promise<void> {
    const { host, hostname, port } = new URL(address);
    return new Promise((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      const target = { host, hostname: hostname.replace(/^\[|\]$/g, ""), port, protocol: "http:" };
      this.#connector(target, (error, socket) => {
        socket?.destroy();
        if (error) reject(error);
        else resolve();
      });
    });
  }

  /** Ends every connection and request. An idle connection never keeps a process alive, so this is optional. */
  close(): Promise<void> {
    return this.#dispatcher.destroy();
  }
}

interface Hop<Reply> {
  reply: Reply;
  status: number;
  location: string | null | undefined;
  discard(): unknown;
}

async function followRedirects<Reply>(
  address: string | URL,
  method = "GET",
  origins: readonly string[] = [],
  send: (url: URL) => Promise<Hop<Reply>>,
): Promise<Reply> {
  let url = httpUrl(address, false);
  const allowed = [url.origin, ...origins];
  // A redirect that would turn a POST into a GET is not followed: the reply to that would answer nothing.
  const followed = method === "GET" ? REDIRECTS : REDIRECTS_THAT_KEEP_THE_METHOD;
  for (let redirects = 0; ; redirects++) {
    const { reply, status, location, discard } = await send(url).catch((error) => {
      throw unanswered(error, redirects > 0);
    });
    if (!location || !followed.includes(status)) return reply;
    await discard();
    url = httpUrl(URL.parse(location, url.href) ?? location, true);
    if (!allowed.includes(url.origin)) throw refusal(`it redirects to another origin, ${url.origin}`, true);
    if (redirects === MAX_REDIRECTS) throw refusal(`it redirects more than ${MAX_REDIRECTS} times`, true);
  }
}

function unanswered(error: unknown, redirected: boolean): NetworkError {
  // `fetch` wraps the connector's error.
  const cause = error instanceof TypeError ? error.cause : error;
  const neverConnected = cause instanceof NetworkError;
  const refused = neverConnected && cause.code === "address_refused";
  return new NetworkError(refused ? "address_refused" : "agent_unreachable", reasonOf(error), {
    mayHaveArrived: redirected || !neverConnected,
    cause: error,
  });
}

function tooLarge(maxBytes: number): NetworkError {
  return new NetworkError("limit_exceeded", `the reply is larger than ${maxBytes} bytes`, {
    mayHaveArrived: true,
  });
}

export function isHttpUrl(text: string): boolean {
  return /^https?:\/\//i.test(text) && URL.canParse(text);
}

function refusal(reason: string, mayHaveArrived: boolean): NetworkError {
  return new NetworkError("address_refused", reason, { mayHaveArrived });
}

function httpUrl(address: string | URL, redirected: boolean): URL {
  if (!isHttpUrl(String(address))) throw refusal("the address is no http or https URL", redirected);
  const url = new URL(address);
  if (url.username || url.password) throw refusal("the address holds a user name or password", redirected);
  return url;
}

function bounded({ body, status, statusText, headers }: UndiciResponse, maxBytes: number): Response {
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      bytes += chunk.byteLength;
      if (bytes <= maxBytes) return controller.enqueue(chunk);
      throw tooLarge(maxBytes);
    },
  });
  // Response takes only a Latin-1 reason phrase, and a status that HTTP defines.
  return new Response(body?.pipeThrough(counter), {
    status: Math.min(status, 599),
    statusText: statusText.replace(/[^ -~]/g, ""),
    headers: [...headers],
  });
}
