// Times a search with the model beside the bare embedding of the same sentence: node bench/matching.js [AGENTS]
import { openService } from "huangye/server";
import { shortlist } from "../dist/discovery/semantic/shortlist.js";
import { clausesOf } from "../dist/discovery/text/clauses.js";
import { LocalEmbedder } from "../dist/embedding/local/local-embedder.js";
import { modelFolder } from "../dist/embedding/model-folder.js";
import { DEFAULT_MODEL } from "../dist/embedding/releases.js";
import { cachedEmbedder } from "../scripts/fitting/model.js";
import { agentOf, requests } from "./agents.js";

const size = Number(process.argv[2] ?? 10_000);
const sentences = requests.filter((text) => clausesOf(text).length === 1);
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

// Requests go to the model every time; only the loading of the catalogue uses stored vectors.
const live = new LocalEmbedder(await modelFolder(process.env.HUANGYE_MODEL || DEFAULT_MODEL, {}));
const stored = await cachedEmbedder();
const model = { ...stored, embed: (texts, kind) => (kind === "request" ? live : stored).embed(texts, kind) };
const service = await openService({ data: ":memory:", model });
for (let first = 0; first < size; first += 1000) {
  // Without its serial number, a name needs no embedding of its own. The mix of texts still differs for each agent.
  const agent = (_, at) => ({ ...agentOf(first + at), name: agentOf(first + at).skills[0].skillName });
  await service.call("registerAgents", { documents: Array.from({ length: 1000 }, agent) });
}
await service.embedded();

async function time(run) {
  const started = performance.now();
  await run();
  return performance.now() - started;
}

const search = (text, filters) => service.call("search", { text, minConfidence: 0, ...filters });
for (const [what, filters] of Object.entries({
  "no filter": {},
  "a wide filter": { protocol: "a2a" },
  "a narrow filter": { capability: "capability-7" },
})) {
  const [bare, whole] = [[], []];
  for (const text of sentences) {
    bare.push(await time(() => live.embed([text], "request")));
    whole.push(await time(() => search(text, filters)));
  }
  const [embedding, searching] = [median(bare), median(whole)];
  console.log(
    `${what}: ${searching.toFixed(1)} ms, ${(searching / embedding).toFixed(2)} times the embedding's ${embedding.toFixed(1)} ms`,
  );
}

const sample = sentences.filter((_, at) => at % 4 === 0);
const topTens = async () => {
  const lists = [];
  for (const text of sample) lists.push((await search(text)).results.map(({ agent }) => agent.id));
  return lists;
};
const approximate = await topTens();
shortlist.scanned = 4 * size;
const exact = await topTens();
const kept = exact.flatMap((ids, at) => ids.filter((id) => approximate[at].includes(id))).length;
console.log(
  `${((100 * kept) / exact.flat().length).toFixed(1)}% of the exact top 10 are kept, over ${sample.length} of ${sentences.length} sentences`,
);
await service.close();
await live.close();
