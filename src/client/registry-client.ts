import type { Input, Output } from "../api/contracts/index.js";
import { decodeWarnings, WARNINGS_HEADER } from "../api/contracts/warnings-header.js";
import type { FormatName } from "../description/format-names.js";
import type { Filters } from "../discovery/filter-schema.js";
import type { SearchResult } from "../discovery/search-result.js";
import type { FieldError } from "../errors.js";
import type { Agent } from "../registry/agent.js";
import { Connection } from "./connection.js";
import type { WatchEvent, WatchOptions } from "./watching.js";

export type RegisterOptions = Omit<Input<"registerAgent">, "document">;
export type SearchOptions = Omit<Input<"search">, "text">;

/** The everyday operations under short names. `request` reaches all the others. */
export class RegistryClient extends Connection {
  /** Takes a document in any format: an object, or JSON or YAML text. */
  register(document: object | string, options: RegisterOptions = {}): Promise<Output<"registerAgent">> {
    return this.request("registerAgent", { document, ...options });
  }

  get(id: string): Promise<Agent> {
    return this.request("getAgent", { id }) as Promise<Agent>;
  }

  /** The agent's document as text, with what the conversion lost. */
  async document(
    id: string,
    format: FormatName | "original",
  ): Promise<{ text: string; warnings: FieldError[] }> {
    const { body, headers } = await this.exchange("getAgent", { id, format });
    return { text: body, warnings: decodeWarnings(headers.get(WARNINGS_HEADER)) };
  }

  /** Every agent that passes the filters, through all pages. */
  async list(filters: Filters = {}): Promise<Agent[]> {
    const agents: Agent[] = [];
    let cursor: string | undefined;
    do {
      const page = await this.request("listAgents", { ...filters, cursor });
      agents.push(...page.agents);
      cursor = page.nextCursor;
    } while (cursor);
    return agents;
  }

  async search(text: string, options: SearchOptions = {}): Promise<SearchResult[]> {
    return (await this.request("search", { text, ...options })).results;
  }

  /** A few agents that together cover a request with several needs. */
  team(text: string, options: Omit<Input<"planTeam">, "text"> = {}): Promise<Output<"planTeam">> {
    return this.request("planTeam", { text, ...options });
  }

  update(id: string, changes: Omit<Input<"updateAgent">, "id">): Promise<Agent> {
    return this.request("updateAgent", { id, ...changes });
  }

  /** Rejects with `not_found` if the instance must register again. */
  heartbeat(id: string, load?: number): Promise<Output<"heartbeat">> {
    return this.request("heartbeat", { id, load });
  }

  /** The changes to the agents that pass the filters, in order, across broken connections and restarts. */
  async *watch(options: WatchOptions = {}): AsyncGenerator<WatchEvent> {
    const { watch } = await import("./watching.js");
    yield* watch(this, options);
  }

  deregister(id: string): Promise<void> {
    return this.request("removeAgent", { id });
  }
}
