import { clausesOf } from "../text/clauses.js";
import type { Embedded, Understood } from "./hybrid-evidence.js";

/** Each clause costs an embedding. The whole request still speaks for the later ones. */
const MAX_CLAUSES = 8;

export async function understand(
  text: string,
  embed: (texts: string[]) => Promise<Float32Array[]>,
): Promise<Understood> {
  const clauses = clausesOf(text);
  const texts = [text, ...(clauses.length > 1 ? clauses.slice(0, MAX_CLAUSES) : [])];
  // Full-width letters are rare in what a model has learnt from.
  const vectors = await embed(
    texts.map((one) => one.replace(/[０-９Ａ-Ｚａ-ｚ]+/g, (run) => run.normalize("NFKC"))),
  );
  const [whole, ...parts] = texts.map((one, at) => ({ text: one, vector: vectors[at] as Float32Array }));
  return { ...(whole as Embedded), clauses: parts };
}
