import { z } from "zod";
import type { Embedder } from "../discovery/semantic/embedder.js";
import { normalized } from "../discovery/semantic/vectors.js";
import { reasonOf } from "../network/network-error.js";

export interface EndpointOptions {
  /** The base of an OpenAI-compatible API, such as `http://127.0.0.1:11434/v1`. */
  url: string;
  key?: string;
}

/** The least that a common provider takes in one call, and a length that all take. */
const [MAX_TEXTS, MAX_CHARACTERS] = [10, 500];
const TIMEOUT_MS = { request: 5000, document: 60_000 };

const Reply = z.object({
  data: z.array(z.object({ index: z.int(), embedding: z.array(z.number()).min(1) })),
});

/** A model behind an OpenAI-compatible `POST /embeddings`. Every request and description is sent there. */
export function endpointEmbedder(model: string, { url, key }: EndpointOptions): Embedder {
  const address = `${url.replace(/(\/embeddings)?\/*$/, "")}/embeddings`;
  const headers = { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) };
  const closing = new AbortController();

  async function embedBatch(texts: string[], timeout: number): Promise<Float32Array[]> {
    const body = JSON.stringify({
      model,
      input: texts.map((text) => [...text].slice(0, MAX_CHARACTERS).join("")),
    });
    const signal = AbortSignal.timeout(timeout);
    const response = await fetch(address, { method: "POST", headers, body, redirect: "error", signal });
    // Its body may quote the key.
    const text = await response.text();
    if (!response.ok) throw new Error(`it answered ${response.status}`);
    const data = Reply.safeParse(JSON.parse(text)).data?.data;
    if (data?.length !== texts.length) throw new Error("its answer is not one embedding for each text");
    return data
      .sort((a, b) => a.index - b.index)
      .map(({ embedding }) => normalized(Float32Array.from(embedding)));
  }

  return {
    name: model,
    fingerprint: `${address} ${model}`,
    async embed(texts, kind) {
      const vectors: Float32Array[] = [];
      for (let start = 0; start < texts.length; start += MAX_TEXTS) {
        closing.signal.throwIfAborted();
        const batch = await embedBatch(texts.slice(start, start + MAX_TEXTS), TIMEOUT_MS[kind]).catch(
          (cause) => {
            throw new Error(`${new URL(address).origin} gave no embeddings: ${reasonOf(cause)}`, { cause });
          },
        );
        vectors.push(...batch);
      }
      return vectors;
    },
    close: async () => closing.abort(),
  };
}
