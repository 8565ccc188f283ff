import type { Filters } from "../../discovery/filter-schema.js";
import { messageOf } from "../../errors.js";
import { anonymousCaller } from "../../identity/caller.js";
import type { Network } from "../../network/network.js";
import type { Agent } from "../../registry/agent.js";
import { isVisible } from "../../registry/visibility.js";
import type { Found, Warn } from "./found.js";
import { LocalDirectory, type Query } from "./local-directory.js";
import { presetAgent } from "./preset-agent.js";
import { documentsOf, type Preset } from "./preset-documents.js";

/** So long a reading stands; then edits show, and a host that was down is tried again. */
const FRESH_MS = 60_000;
const LAN_FRESH_MS = 10_000;

interface Entry {
  agent: Agent;
  location: string;
}

interface Loaded {
  directory: LocalDirectory;
  entries: Map<string, Entry>;
}

/** The second discovery path of GB/Z 185.5: agents that the caller was told of beforehand. */
export class Presets {
  readonly #presets: readonly Preset[];
  readonly #network: Network;
  readonly #warn: Warn;
  #reading?: { until: number; loaded: Promise<Loaded> };

  constructor(presets: readonly Preset[], network: Network, warn: Warn) {
    this.#presets = presets;
    this.#network = network;
    this.#warn = warn;
  }

  async search(query: Query): Promise<Found[]> {
    const { directory, entries } = await this.#current();
    return directory.search(query).map((result) => ({
      ...result,
      source: { kind: "preset", location: entries.get(result.agent.id)?.location ?? "" },
    }));
  }

  async list(filters: Filters): Promise<Agent[]> {
    return (await this.#current()).directory.list(filters);
  }

  #current(): Promise<Loaded> {
    if (!this.#reading || this.#reading.until <= Date.now()) {
      this.#reading = {
        until: Date.now() + (this.#presets.includes("mdns:") ? LAN_FRESH_MS : FRESH_MS),
        loaded: this.#load(),
      };
    }
    return this.#reading.loaded;
  }

  async #load(): Promise<Loaded> {
    const read = await Promise.all(this.#presets.map((preset, index) => this.#read(preset, index)));
    // Of two documents with one id the later stands, even if it hides the agent.
    const entries = new Map(read.flat().map((entry) => [entry.agent.id, entry]));
    const agents = [...entries.values()].map(({ agent }) => agent);
    const reader = anonymousCaller("reader");
    return { entries, directory: new LocalDirectory(agents.filter((agent) => isVisible(reader, agent))) };
  }

  async #read(preset: Preset, index: number): Promise<Entry[]> {
    // Without a URL's user info, which may be a password.
    const name = typeof preset === "string" ? preset.replace(/(?<=:\/\/)[^/]*@/, "") : `presets[${index}]`;
    const documents = await documentsOf(preset, name, this.#network).catch((error) =>
      this.#skip(name, error),
    );
    const entries: Entry[] = [];
    for (const { location, read } of documents) {
      try {
        entries.push({ location, agent: presetAgent(await read(), new Date()) });
      } catch (error) {
        this.#skip(location, error);
      }
    }
    return entries;
  }

  #skip(location: string, error: unknown): [] {
    this.#warn(`Skipped the preset ${location}: ${messageOf(error)}`);
    return [];
  }
}
