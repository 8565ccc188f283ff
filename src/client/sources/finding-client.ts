import type { Filters } from "../../discovery/filter-schema.js";
import type { NetworkOptions } from "../../network/guarded-connector.js";
import { Network } from "../../network/network.js";
import type { Agent } from "../../registry/agent.js";
import type { ConnectionOptions } from "../connection.js";
import { RegistryClient, type SearchOptions } from "../registry-client.js";
import { fileCache, memoryCache } from "./cache.js";
import { find, lookUp, type Sources } from "./finder.js";
import { type Found, type Warn, warnByDefault } from "./found.js";
import { Lookups } from "./lookups.js";
import type { Preset } from "./preset-documents.js";
import { Presets } from "./presets.js";

export interface FindingOptions extends ConnectionOptions {
  /** Agents to search besides the registry's. */
  presets?: readonly Preset[];
  /** With `false`, the presets alone are used. */
  registry?: boolean;
  /** A file that keeps the registry's answers, so that a restarted caller has them while the registry is down. */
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
    const { presets = [], registry = true, token = process.env.HUANGYE_TOKEN } = options;
    const warn = options.onWarning ?? warnByDefault;
    const cache = options.cache ? fileCache(options.cache, { url: this.url, token }, warn) : memoryCache();
    this.network = new Network(options.network);
    this.#sources = {
      registry: registry ? this : undefined,
      presets: presets.length > 0 ? new Presets(presets, this.network, warn) : undefined,
      lookups: registry ? new Lookups(options, cache, warn) : undefined,
      cache,
      warn,
    };
  }

  /** The agents that fit a request, best first, from the registry and the presets. */
  override search(text: string, options: SearchOptions = {}): Promise<Found[]> {
    return find({ text, ...options }, this.#sources);
  }

  /** The instances that pass the filters. A repeat is answered from memory, which a watch keeps fresh. */
  async lookup(filters: Filters): Promise<Agent[]> {
    // A copy, or a caller's `pop()` would change what later look-ups find.
    return [...(await lookUp(filters, this.#sources))];
  }

  /** Ends the client's connections. None keeps a process alive, so this is optional. */
  async close(): Promise<void> {
    await this.#sources.lookups?.close();
    await this.network.close();
  }
}
