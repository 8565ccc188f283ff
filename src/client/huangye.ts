import type { NetworkOptions } from "../network/guarded-connector.js";
import { Network } from "../network/network.js";
import type { Agent } from "../registry/agent.js";
import { callInTurn } from "./calling/failover.js";
import { follow } from "./calling/follow.js";
import { planCall } from "./calling/plan.js";
import type { Reply } from "./calling/reply.js";
import type { ConnectionOptions } from "./connection.js";
import { RegistryClient, type SearchOptions } from "./registry-client.js";
import { find, type Sources } from "./sources/finder.js";
import type { Found, Warn } from "./sources/found.js";
import type { Preset } from "./sources/preset-documents.js";
import { Presets } from "./sources/presets.js";
import { ResultCache } from "./sources/result-cache.js";

export interface HuangyeOptions extends ConnectionOptions {
  /** Agents to search besides the registry's. */
  presets?: readonly Preset[];
  /** With `false`, `search` and `ask` use the presets alone. */
  registry?: boolean;
  /** A file that keeps the registry's results, to answer from while it is down. */
  cache?: string;
  /** The address guard's settings, for agents and presets. */
  network?: NetworkOptions;
  /** Hears of a skipped preset or an outage. By default `process.emitWarning`. */
  onWarning?: Warn;
}

export interface AskOptions extends SearchOptions {
  /** Gets the answer's text piece by piece, streamed if the agent can. */
  onText?: (text: string, agent: Agent) => void;
  /** How long an agent may take to finish, in milliseconds. Two minutes by default. */
  timeout?: number;
  /** Stops the wait for the agent. */
  signal?: AbortSignal;
}

/** The yellow pages from a caller's side: find an agent, and call it directly. */
export class Huangye extends RegistryClient {
  readonly #sources: Sources;
  /** Agents are reached through this alone, and it knows no token. */
  readonly #network: Network;

  constructor(options: HuangyeOptions = {}) {
    super(options);
    const { presets = [], registry = true, cache, token = process.env.HUANGYE_TOKEN } = options;
    const warn = options.onWarning ?? ((message) => process.emitWarning(message, "HuangyeWarning"));
    this.#network = new Network(options.network);
    this.#sources = {
      registry: registry ? this : undefined,
      presets: presets.length > 0 ? new Presets(presets, this.#network, warn) : undefined,
      cache: cache ? new ResultCache(cache, { url: this.url, token }, warn) : undefined,
      warn,
    };
  }

  /** The agents that fit a request, best first, from the registry and the presets. */
  override search(text: string, options: SearchOptions = {}): Promise<Found[]> {
    return find({ text, ...options }, this.#sources);
  }

  /** Finds the best agent that can take the request, and sends it there. A failed task is a reply too. */
  async ask(text: string, options: AskOptions = {}): Promise<Reply> {
    const { onText, timeout, signal, ...filters } = options;
    const plan = planCall(await this.search(text, filters));
    const accept = [filters.outputType ?? []].flat();
    const call = { text, accept, stream: onText !== undefined, network: this.#network, timeout, signal };
    return follow(callInTurn(plan, call), onText);
  }
}
