import type { Filters } from "../../discovery/filter-schema.js";
import type { NetworkOptions } from "../../network/guarded-connector.js";
import { Network } from "../../network/network.js";
import type { Agent } from "../../registry/agent.js";
import type { ConnectionOptions } from "../connection.js";
import { RegistryClient, type SearchOptions } from "../registry-client.js";
import { find, type Sources } from "./finder.js";
import type { Found, Warn } from "./found.js";
import type { Preset } from "./preset-documents.js";
import { Presets } from "./presets.js";
import { ResultCache } from "./result-cache.js";

export interface FindingOptions extends ConnectionOptions {
  /** Agents to search besides the registry's. */
  presets?: readonly Preset[];
  /** With `false`, the presets alone are used. */
  registry?: boolean;
  /** A file that keeps the registry's results, to answer from while it is down. */
  cache?: string;
  /** The address guard's settings, for agents and presets. */
  network?: NetworkOptions;
  /** Hears of a skipped preset or an outage. By default `process.emitWarning`. */
  onWarning?: Warn;
}

/** Finds agents by both discovery paths of GB/Z 185.5, and goes on doing so while the registry is down. */
export class FindingClient extends RegistryClient {
  readonly #sources: Sources;
  /** Agents are reached through this alone, and it knows no token. */
  protected readonly network: Network;

  constructor(options: FindingOptions = {}) {
    super(options);
    const { presets = [], registry = true, cache, token = process.env.HUANGYE_TOKEN } = options;
    const warn = options.onWarning ?? ((message) => process.emitWarning(message, "HuangyeWarning"));
    this.network = new Network(options.network);
    this.#sources = {
      registry: registry ? this : undefined,
      presets: presets.length > 0 ? new Presets(presets, this.network, warn) : undefined,
      cache: cache ? new ResultCache(cache, { url: this.url, token }, warn) : undefined,
      warn,
    };
  }

  /** The agents that fit a request, best first, from the registry and the presets. */
  override search(text: string, options: SearchOptions = {}): Promise<Found[]> {
    return find({ text, ...options }, this.#sources);
  }

  /** The instances that pass the filters. */
  lookup(filters: Filters): Promise<Agent[]> {
    return this.list(filters);
  }

  /** Ends the client's connections. None keeps a process alive, so this is optional. */
  close(): Promise<void> {
    return this.network.close();
  }
}
