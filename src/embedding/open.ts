import { LRUCache } from "lru-cache";
import type { Embedder } from "../discovery/semantic/embedder.js";
import type { DownloadOptions } from "./download.js";
import { type EndpointOptions, endpointEmbedder } from "./endpoint-embedder.js";
import { LocalEmbedder } from "./local/local-embedder.js";
import { modelFolder } from "./model-folder.js";

const REMEMBERED_REQUESTS = 2000;

/** `model` is a name or a folder or, with an endpoint, the name that the endpoint knows. */
export async function openEmbedder(
  model: string,
  endpoint: EndpointOptions | undefined,
  options: DownloadOptions,
): Promise<Embedder> {
  return remembering(
    endpoint ? endpointEmbedder(model, endpoint) : new LocalEmbedder(await modelFolder(model, options)),
  );
}

/** Programs ask the same thing again and again, and a team's needs are a search's clauses. */
function remembering(embedder: Embedder): Embedder {
  const known = new LRUCache<string, Float32Array>({ max: REMEMBERED_REQUESTS });
  return {
    name: embedder.name,
    fingerprint: embedder.fingerprint,
    close: () => embedder.close(),
    async embed(texts, kind) {
      if (kind === "document") return embedder.embed(texts, kind);
      const vectors = new Map(texts.map((text) => [text, known.get(text)]));
      const missing = [...vectors.keys()].filter((text) => !vectors.get(text));
      const made = missing.length > 0 ? await embedder.embed(missing, kind) : [];
      for (const [at, text] of missing.entries()) {
        vectors.set(text, made[at]);
        known.set(text, made[at]);
      }
      return texts.map((text) => vectors.get(text) as Float32Array);
    },
  };
}
