import { hash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { textsToEmbed } from "../../dist/discovery/semantic/profile-vectors.js";
import { REFERENCE_REQUESTS, spaceOf } from "../../dist/discovery/semantic/space.js";
import { understand } from "../../dist/discovery/semantic/understand.js";
import { openEmbedder } from "../../dist/embedding/open.js";
import { DEFAULT_MODEL } from "../../dist/embedding/releases.js";
import { itemOf } from "../../test/discovery/cards.js";

/** The model of HUANGYE_MODEL, with its vectors kept in a temporary file, as a fit is run again and again. */
export async function cachedEmbedder() {
  const embedder = await openEmbedder(process.env.HUANGYE_MODEL || DEFAULT_MODEL, undefined, {});
  const file = join(tmpdir(), `huangye-vectors-${hash("sha256", embedder.fingerprint).slice(0, 16)}`);
  const known = existsSync(file) ? deserialize(readFileSync(file)) : new Map();
  const sizeBefore = known.size;
  return {
    ...embedder,
    async embed(texts, kind) {
      for (const text of texts) {
        if (!known.has(kind + text)) known.set(kind + text, (await embedder.embed([text], kind))[0]);
      }
      return texts.map((text) => known.get(kind + text));
    },
    async close() {
      if (known.size > sizeBefore) writeFileSync(file, serialize(known));
      await embedder.close();
    },
  };
}

/** Everything that a matcher needs of the model for these sets. */
export async function readByModel(sets) {
  const embedder = await cachedEmbedder();
  const [documents, requests] = [new Map(), new Map()];
  for (const { agents, queries } of sets) {
    for (const text of agents.flatMap((card) => [...textsToEmbed(itemOf(card.agentId, card))])) {
      documents.set(text, (await embedder.embed([text], "document"))[0]);
    }
    for (const { text } of queries)
      requests.set(text, await understand(text, (texts) => embedder.embed(texts, "request")));
  }
  const space = spaceOf(await embedder.embed(REFERENCE_REQUESTS, "request"));
  await embedder.close();
  return { space, documents, requests };
}
