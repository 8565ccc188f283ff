import { type Contract, placeOf } from "../api/contracts/contract.js";
import { contracts, type Input, type OperationName, type Output } from "../api/contracts/index.js";
import type { Problem } from "../api/contracts/problem.js";
import { formatLabels } from "../description/label-text.js";
import type { Labels } from "../description/model.js";
import { type ErrorCode, HuangyeError, hasCode } from "../errors.js";
import { DEFAULT_URL } from "../network/defaults.js";
import { reasonOf } from "../network/network-error.js";

export interface ConnectionOptions {
  /** By default `HUANGYE_URL`, or else `http://127.0.0.1:8500`. */
  url?: string;
  /** By default `HUANGYE_TOKEN`. */
  token?: string;
  /** How long the registry may take to answer, in milliseconds. */
  registryTimeout?: number;
  /** Sends the requests to the registry. By default the global `fetch`. */
  fetch?: (url: string, init: RequestInit) => Promise<Response>;
}

/** Any other error is the registry's own answer. */
export function isOutage(error: unknown): boolean {
  return hasCode(error, "registry_unreachable", "unavailable", "internal");
}

/** Sends any operation of the table to a registry over HTTP. */
export class Connection {
  readonly url: string;
  readonly registryTimeout: number;
  readonly #token: string | undefined;
  readonly #fetch: NonNullable<ConnectionOptions["fetch"]>;

  constructor({ url, token, registryTimeout = 30_000, fetch: send }: ConnectionOptions = {}) {
    this.url = (url ?? (process.env.HUANGYE_URL || DEFAULT_URL)).replace(/\/+$/, "");
    if (!/^https?:\/\/[^@/]+(\/|$)/i.test(this.url) || !URL.canParse(this.url)) {
      throw new HuangyeError("invalid_request", `The registry's address must look like ${DEFAULT_URL}.`);
    }
    this.#token = (token ?? process.env.HUANGYE_TOKEN)?.trim();
    // fetch would refuse it too, but with the token in its message.
    if (this.#token && !/^[!-~]+$/.test(this.#token)) {
      throw new HuangyeError("invalid_request", "The token holds characters that no token has.");
    }
    this.registryTimeout = registryTimeout;
    this.#fetch = send ?? ((url, init) => fetch(url, init));
  }

  async request<Name extends OperationName>(name: Name, input: Input<Name>): Promise<Output<Name>> {
    const { body, status } = await this.exchange(name, input);
    try {
      return body ? JSON.parse(body) : (undefined as Output<Name>);
    } catch {
      throw this.#noRegistry(status);
    }
  }

  /** The reply as it came, for operations whose result is no plain JSON. */
  async exchange<Name extends OperationName>(
    name: Name,
    input: Input<Name>,
  ): Promise<{ body: string; headers: Headers; status: number }> {
    const response = await this.#send(name, input, AbortSignal.timeout(this.registryTimeout));
    return { body: await this.#textOf(response), headers: response.headers, status: response.status };
  }

  /** The body of an operation that streams. Only the signal ends it. */
  async open<Name extends OperationName>(
    name: Name,
    input: Input<Name>,
    signal: AbortSignal,
  ): Promise<ReadableStream<Uint8Array>> {
    const { body, headers, status } = await this.#send(name, input, signal);
    if (body && headers.get("content-type")?.startsWith("text/event-stream")) return body;
    throw this.#noRegistry(status);
  }

  async #send(name: OperationName, input: object, signal: AbortSignal): Promise<Response> {
    const contract: Contract = contracts[name];
    const { path, body } = encodeInput(contract, input);
    const headers = {
      ...(this.#token && { authorization: `Bearer ${this.#token}` }),
      ...(body?.startsWith("{") && { "content-type": "application/json" }),
    };
    const init = { method: contract.method, body, headers, redirect: "manual", signal } as const;
    const response = await this.#fetch(this.url + path, init).catch((error) => this.#unreachable(error));
    if (!response.ok) throw this.#failure(response, await this.#textOf(response));
    return response;
  }

  /** `response.text()` would drop the BOM of an original document. */
  async #textOf(response: Response): Promise<string> {
    const bytes = await response.arrayBuffer().catch((error) => this.#unreachable(error));
    return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  }

  #unreachable(cause: unknown): never {
    throw new HuangyeError(
      "registry_unreachable",
      `No registry answers at ${this.url} (${reasonOf(cause)}).`,
      { cause },
    );
  }

  #noRegistry(status: number): HuangyeError {
    return new HuangyeError("registry_unreachable", `${this.url} answered ${status}, and not as a registry.`);
  }

  #failure(response: Response, text: string): HuangyeError {
    if (!response.headers.get("content-type")?.startsWith("application/problem+json")) {
      return this.#noRegistry(response.status);
    }
    const { code, detail, errors }: Problem = JSON.parse(text);
    return new HuangyeError(code as ErrorCode, detail, { errors });
  }
}

function encodeInput(contract: Contract, input: object): { path: string; body?: string } {
  let path = contract.path;
  const query = new URLSearchParams();
  const fields: Record<string, unknown> = {};
  for (const [field, value] of Object.entries(input)) {
    if (value === undefined) continue;
    const place = placeOf(contract, field);
    if (place === "path") path = path.replace(`{${field}}`, encodeURIComponent(value));
    else if (place === "body") fields[field] = value;
    else for (const item of [value].flat()) query.append(field, queryText(item));
  }
  if (query.size > 0) path += `?${query}`;
  if (contract.method === "GET" || contract.method === "DELETE") return { path };
  const body = contract.textBody ? fields[contract.textBody] : fields;
  return { path, body: typeof body === "string" ? body : JSON.stringify(body) };
}

function queryText(value: unknown): string {
  return typeof value === "object" ? formatLabels(value as Labels) : String(value);
}
