import { hasCode } from "../errors.js";
import type { Agent } from "../registry/agent.js";
import type { View } from "../registry/visibility.js";
import type { Directory, SearchRequest } from "./directory.js";
import type { SearchResult } from "./search-result.js";
import { Backlog } from "./semantic/backlog.js";
import type { Embedder, VectorStore } from "./semantic/embedder.js";
import type { ProfileVectors } from "./semantic/profile-vectors.js";
import { REFERENCE_REQUESTS, spaceOf } from "./semantic/space.js";
import { understand } from "./semantic/understand.js";

export interface Matching {
  mode: "lexical" | "loading" | "hybrid";
  model: string | null;
  pending: number;
}

interface Semantics {
  embedder: Embedder;
  vectors: ProfileVectors<Agent>;
  backlog: Backlog<Agent>;
  onError(error: unknown): void;
}

/** Searches a directory by words, and by meaning too once it has a model. It never waits for one. */
export class Searcher {
  /** The name of the model that is on its way, if one is. */
  loading: string | undefined;
  readonly #directory: Directory;
  #semantics: Semantics | undefined;
  #searching = 0;

  constructor(directory: Directory) {
    this.#directory = directory;
  }

  /** `onError` hears of the model's failures. Searches go by words alone while it fails. */
  async useModel(embedder: Embedder, store: VectorStore, onError: Semantics["onError"]): Promise<void> {
    const space = spaceOf(await embedder.embed(REFERENCE_REQUESTS, "request"));
    const { matcher } = this.#directory;
    const vectors = matcher.startVectors(space);
    const backlog = new Backlog({ vectors, profiles: matcher.profiles, embedder, store, onError });
    this.#semantics = { embedder, vectors, backlog, onError };
  }

  async search(request: SearchRequest, view: View): Promise<SearchResult[]> {
    if (!this.#semantics) return this.#directory.search(request, view);
    const { embedder, onError } = this.#semantics;
    const embed = (texts: string[]) => {
      const vectors = embedder.embed(texts, "request");
      // Among several searches at once, the next would only overwrite this work.
      if (texts.length === 1 && this.#searching === 1) this.#directory.matcher.anticipate(request.text, view);
      return vectors;
    };
    this.#searching++;
    const understood = await understand(request.text, embed)
      .catch((error) => {
        if (hasCode(error, "rate_limited")) throw error;
        onError(error);
        return undefined;
      })
      .finally(() => this.#searching--);
    return this.#directory.search(request, view, understood);
  }

  /** `pending` counts only what the view shows. */
  matching(view: View): Matching {
    if (!this.#semantics)
      return { mode: this.loading ? "loading" : "lexical", model: this.loading ?? null, pending: 0 };
    let pending = 0;
    for (const { instances } of this.#semantics.vectors.waiting) {
      for (const agent of instances.values()) if (view.admits(agent)) pending++;
    }
    return { mode: "hybrid", model: this.#semantics.embedder.name, pending };
  }

  /** Resolves once every record is embedded. */
  async drained(): Promise<void> {
    await this.#semantics?.backlog.drained();
  }

  stop(): void {
    this.#semantics?.backlog.stop();
  }
}
