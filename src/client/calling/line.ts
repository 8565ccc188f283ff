import type { GuardedRequest, Network, PlainReply } from "../../network/network.js";
import type { Access } from "../secrets/access.js";
import { originsOf, type Target } from "./target.js";

const MAX_REPLY_BYTES = 64 * 1024 * 1024;

/** A driver's only way to its target: through the address guard, with the target's credentials. */
export class Line {
  readonly target: Target;
  readonly #access: Access;
  readonly #network: Network;

  constructor(target: Target, access: Access, network: Network) {
    this.target = target;
    this.#access = access;
    this.#network = network;
  }

  /** The address with its placeholders filled, so not for messages. */
  get url(): string {
    return this.#access.url;
  }

  /** Equal for lines that may share a session. It holds the credentials. */
  get identity(): string {
    return JSON.stringify([this.target.agent.id, this.target.endpoint.transport, this.#access]);
  }

  /** For the SDKs, whose requests have text bodies. */
  fetch(address: unknown, init: RequestInit = {}, maxBytes = MAX_REPLY_BYTES): Promise<Response> {
    const { method, body, signal } = init;
    const [url, settings] = this.#authorize(String(address), Object.fromEntries(new Headers(init.headers)));
    return this.#network.fetch(url, { ...settings, method, body: body?.toString(), signal, maxBytes });
  }

  postJson(address: URL, value: unknown, signal: AbortSignal): Promise<PlainReply> {
    const headers = { "content-type": "application/json", accept: "application/json, */*;q=0.1" };
    const [url, settings] = this.#authorize(address, headers);
    const body = JSON.stringify(value);
    return this.#network.post(url, { ...settings, body, signal, maxBytes: MAX_REPLY_BYTES });
  }

  #authorize(address: string | URL, ownHeaders: Record<string, string>) {
    const { headers, query, secrets } = this.#access;
    const url = new URL(address);
    if (url.origin !== new URL(this.url).origin) throw new Error("it names an address on another origin");
    for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
    const settings = {
      headers: { ...headers, ...ownHeaders },
      // A secret is bound to one origin, so with one a redirect may lead to no other.
      origins: secrets.length > 0 ? [] : originsOf(this.target.agent),
    } satisfies Partial<GuardedRequest>;
    return [url, settings] as const;
  }
}
