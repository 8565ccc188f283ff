import { setTimeout as sleep } from "node:timers/promises";
import type { Searcher } from "../discovery/searcher.js";
import type { Embedder, VectorStore } from "../discovery/semantic/embedder.js";
import type { EndpointOptions } from "../embedding/endpoint-embedder.js";
import { DEFAULT_MODEL } from "../embedding/releases.js";
import { hasCode, messageOf } from "../errors.js";

const RETRY_MS = 5 * 60_000;
const WARNING_PAUSE_MS = 60_000;

export interface ModelOptions {
  /** The embedding model: a name, a folder, an `Embedder`, or `none` to match by words alone. */
  model?: string | Embedder;
  /** Use `model` at this OpenAI-compatible endpoint, and not on this machine. */
  embeddings?: EndpointOptions;
  onDownload?(bytes: number, total: number): void;
  /** Hears when matching turns hybrid, and why it cannot. */
  onModelNews?(level: "info" | "warn", message: string): void;
}

export interface Model {
  /** The outcome of the first try. Nothing needs to wait for it. */
  loaded: Promise<void>;
  close(): Promise<void>;
}

/** Brings a model to the searcher in the background, and tries again now and then if that fails. */
export function startModel(searcher: Searcher, store: VectorStore, options: ModelOptions): Model {
  const { model = DEFAULT_MODEL, embeddings, onDownload: onProgress, onModelNews: tell } = options;
  if (model === "none") return { loaded: Promise.resolve(), close: async () => {} };
  const stop = new AbortController();
  const { signal } = stop;
  let embedder: Embedder | undefined;
  let quietUntil = 0;

  function warn(error: unknown): void {
    if (signal.aborted || performance.now() < quietUntil) return;
    quietUntil = performance.now() + WARNING_PAUSE_MS;
    tell?.("warn", `The model is not in use, so matching goes by words alone. ${messageOf(error)}`);
  }

  async function load(): Promise<void> {
    searcher.loading = typeof model === "string" ? model : model.name;
    try {
      const { openEmbedder } = await import("../embedding/open.js");
      embedder =
        typeof model === "string" ? await openEmbedder(model, embeddings, { signal, onProgress }) : model;
      signal.throwIfAborted();
      await searcher.useModel(embedder, store, warn);
      tell?.("info", `Matching by words and meaning, with ${embedder.name}.`);
    } catch (error) {
      await embedder?.close();
      throw error;
    } finally {
      searcher.loading = undefined;
    }
  }

  async function retry(error: unknown): Promise<void> {
    warn(error);
    if (hasCode(error, "invalid_request")) return;
    await sleep(RETRY_MS, undefined, { signal, ref: false }).then(
      () => load().catch(retry),
      () => {},
    );
  }

  if (typeof model === "string") tell?.("info", `Matching by words until the model ${model} is ready.`);
  const loaded = load();
  const settled = loaded.catch(retry);
  return {
    loaded,
    async close() {
      stop.abort();
      searcher.stop();
      await embedder?.close();
      await Promise.all([settled, searcher.drained()]);
    },
  };
}
