import type { ConnectionOptions } from "../client/connection.js";
import { type RegisterOptions, RegistryClient } from "../client/registry-client.js";
import { hasCode } from "../errors.js";

const REQUEST_TIMEOUT_MS = 10_000;

/** Asked before every request, because a token may have been replaced since the last. */
export type Connect = (url: string) => ConnectionOptions | Promise<ConnectionOptions>;

export interface Application {
  document: string | object;
  options: RegisterOptions;
}

/** One instance's standing with one registry. */
export class Enrolment {
  readonly url: string;
  readonly #connect: Connect;
  readonly #application: Application;
  readonly #registering = new Set<Promise<unknown>>();
  #id: string | undefined;
  #ended = false;

  constructor(url: string, connect: Connect, application: Application) {
    this.url = url;
    this.#connect = connect;
    this.#application = application;
  }

  /** Sends a heartbeat, or registers if the registry does not know the instance. Resolves to its id. */
  async renew(load?: number): Promise<string | undefined> {
    const client = await this.#client();
    if (this.#id && (await isKnown(client.heartbeat(this.#id, load)))) return this.#id;
    if (this.#ended) return undefined;
    const registering = this.#register(client);
    this.#registering.add(registering);
    return registering.finally(() => this.#registering.delete(registering));
  }

  /** A registration that is under way could bring the record back, so it is removed again after that. */
  async end(): Promise<void> {
    this.#ended = true;
    const late = [...this.#registering];
    const afterwards = late.map((registering) => registering.then(() => this.#remove(), ignore));
    await Promise.all([this.#remove(), ...afterwards]);
  }

  async #register(client: RegistryClient): Promise<string> {
    const { document, options } = this.#application;
    this.#id = (await client.register(document, options)).agent.id;
    return this.#id;
  }

  async #remove(): Promise<void> {
    if (this.#id) await isKnown((await this.#client()).deregister(this.#id));
  }

  async #client(): Promise<RegistryClient> {
    return new RegistryClient({ ...(await this.#connect(this.url)), registryTimeout: REQUEST_TIMEOUT_MS });
  }
}

function ignore(): void {}

async function isKnown(request: Promise<unknown>): Promise<boolean> {
  try {
    await request;
    return true;
  } catch (error) {
    if (hasCode(error, "not_found")) return false;
    throw error;
  }
}
