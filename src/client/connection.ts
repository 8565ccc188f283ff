import { type Contract, placeOf } from "../api/contracts/contract.js";
import { contracts, type Input, type OperationName, type Output } from "../api/contracts/index.js";
import type { Problem } from "../api/contracts/problem.js";
import { formatLabels } from "../description/label-text.js";
import type { Labels } from "../description/model.js";
import { type ErrorCode, HuangyeError, messageOf } from "../errors.js";
import { DEFAULT_URL } from "../network/defaults.js";

export interface ConnectionOptions {
  /** By default `HUANGYE_URL`, or else `http://127.0.0.1:8500`. */
  url?: string;
  /** By default `HUANGYE_TOKEN`. */
  token?: string;
  /** How long the registry may take to answer, in milliseconds. */
  registryTimeout?: number;
}

/** Sends any operation of the table to a registry over HTTP. */
export class Connection {
  readonly url: string;
  readonly #token: string | undefined;
  readonly #timeout: number;

  constructor({ url, token, registryTimeout = 30_000 }: ConnectionOptions = {}) {
    this.url = (url ?? (process.env.HUANGYE_URL || DEFAULT_URL)).replace(/\/+$/, "");
    if (!/^https?:\/\/[^@/]+(\/|$)/i.test(this.url) || !URL.canParse(this.url)) {
      throw new HuangyeError("invalid_request", `The registry's address must look like ${DEFAULT_URL}.`);
    }
    this.#token = (token ?? process.env.HUANGYE_TOKEN)?.trim();
    // fetch would refuse it too, but with the token in its message.
    if (this.#token && !/^[!-~]+$/.test(this.#token)) {
      throw new HuangyeError("invalid_request", "The token holds characters that no token has.");
    }
    this.#timeout = registryTimeout;
  }

  async request<Name extends OperationName>(name: Name, input: Input<Name>): Promise<Output<Name>> {
    const { body } = await this.exchange(name, input);
    return body ? JSON.parse(body) : (undefined as Output<Name>);
  }

  /** The reply as it came, for operations whose result is no plain JSON. */
  async exchange<Name extends OperationName>(
    name: Name,
    input: Input<Name>,
  ): Promise<{ body: string; headers: Headers }> {
    const contract: Contract = contracts[name];
    const { path, body } = encodeInput(contract, input);
    const { response, text } = await this.#fetch(contract.method, path, body);
    if (!response.ok) throw this.#failure(response, text);
    return { body: text, headers: response.headers };
  }

  async #fetch(
    method: string,
    path: string,
    body: string | undefined,
  ): Promise<{ response: Response; text: string }> {
    try {
      const response = await fetch(this.url + path, {
        method,
        body,
        headers: {
          ...(this.#token && { authorization: `Bearer ${this.#token}` }),
          ...(body?.startsWith("{") && { "content-type": "application/json" }),
        },
        redirect: "manual",
        signal: AbortSignal.timeout(this.#timeout),
      });
      // response.text() would drop the BOM of an original document.
      return {
        response,
        text: new TextDecoder("utf-8", { ignoreBOM: true }).decode(await response.arrayBuffer()),
      };
    } catch (error) {
      const reason = messageOf((error as Error).cause ?? error);
      throw new HuangyeError("registry_unreachable", `No registry answers at ${this.url} (${reason}).`, {
        cause: error,
      });
    }
  }

  #failure(response: Response, text: string): HuangyeError {
    if (!response.headers.get("content-type")?.startsWith("application/problem+json")) {
      return new HuangyeError(
        "registry_unreachable",
        `${this.url} answered ${response.status}, and not as a registry.`,
      );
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
