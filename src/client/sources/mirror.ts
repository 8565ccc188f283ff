import type { Filters } from "../../discovery/filter-schema.js";
import type { Agent } from "../../registry/agent.js";
import type { RegistryClient } from "../registry-client.js";

export interface MirrorListener {
  /** A record has come, changed or gone. */
  onChange(): void;
  onOutage(error: unknown): void;
  /** The registry has refused the watch, which is over. */
  onRefusal(error: unknown): void;
}

/** The agents that pass some filters, kept up to date by a watch. */
export class Mirror {
  /** Why the registry cannot be reached, while it cannot. */
  outage: unknown;
  /** Resolves once the first snapshot is whole or the mirror is closed, and rejects if the first try fails. */
  readonly firstTry: Promise<void>;
  readonly #stop = new AbortController();
  #byId: Map<string, Agent> | undefined;
  #list: Agent[] | undefined;

  constructor(client: RegistryClient, filters: Filters, listener: MirrorListener) {
    this.firstTry = new Promise((resolve, reject) => {
      const onOutage = (error: unknown) => {
        if (!this.outage) listener.onOutage(error);
        this.outage = error;
        reject(error);
      };
      const onChange = () => {
        listener.onChange();
        resolve();
      };
      this.#follow(client, filters, { onChange, onOutage }).then(resolve, (error) => {
        listener.onRefusal(error);
        reject(error);
      });
    });
  }

  /** Undefined until the first snapshot is whole. The same array until something changes. */
  get agents(): Agent[] | undefined {
    this.#list ??= this.#byId && [...this.#byId.values()];
    return this.#list;
  }

  close(): void {
    this.#stop.abort();
  }

  async #follow(
    client: RegistryClient,
    filters: Filters,
    { onChange, onOutage }: Omit<MirrorListener, "onRefusal">,
  ): Promise<void> {
    const options = {
      ...filters,
      snapshot: true,
      load: true,
      ref: false,
      signal: this.#stop.signal,
      onOutage,
    };
    // A new snapshot is gathered aside, so that look-ups never see half of one.
    let latest = new Map<string, Agent>();
    for await (const event of client.watch(options)) {
      const wasWhole = this.#byId === latest;
      if (event.type === "reset") latest = new Map();
      else if (event.type === "put") latest.set(event.id, event.agent);
      else if (event.type === "remove") latest.delete(event.id);
      else if (event.type === "progress") this.#byId = latest;
      else setLoad(latest, event.id, event.load);

      this.outage = undefined;
      if (this.#byId !== latest || (event.type === "progress" && wasWhole)) continue;
      this.#list = undefined;
      if (event.type !== "load") onChange();
    }
  }
}

function setLoad(agents: Map<string, Agent>, id: string, load: number): void {
  const agent = agents.get(id);
  if (agent) agents.set(id, { ...agent, load });
}
