/** Turns texts into vectors of length 1. Requests are served before documents. */
export interface Embedder {
  /** What `/v1/status` shows. */
  name: string;
  /** Changes whenever the vectors would. */
  fingerprint: string;
  embed(texts: string[], kind: "request" | "document"): Promise<Float32Array[]>;
  close(): Promise<void>;
}

/** Vectors by a key made of the model and the text, so that a restart embeds nothing again. */
export interface VectorStore {
  read(keys: string[]): Promise<Map<string, Float32Array>>;
  write(vectors: Map<string, Float32Array>): Promise<void>;
  count(): Promise<number>;
  keepOnly(keys: Set<string>): Promise<void>;
}
