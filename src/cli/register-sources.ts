import { SingleBar } from "cli-progress";
import type { Output } from "../api/contracts/index.js";
import { problemOf } from "../api/contracts/problem.js";
import type { RegisterOptions, RegistryClient } from "../client/registry-client.js";
import { isHttpUrl } from "../description/address.js";
import { expandPaths, readDocumentFile } from "../description/files.js";
import { HuangyeError, messageOf } from "../errors.js";

const BATCH_SIZE = 200;

type Result = Output<"registerAgents">["results"][number];
export type Outcome = { source: string } & Result;

/** Folders become their files. */
export async function expandSources(sources: string[]): Promise<string[]> {
  const expanded = await Promise.all(
    sources.map((source) => (isHttpUrl(source) ? [source] : expandPaths([source]))),
  );
  if (expanded.flat().length === 0) {
    throw new HuangyeError("not_found", `There is no .json, .yaml or .yml file in ${sources.join(", ")}.`);
  }
  return expanded.flat();
}

/** An outcome for each source, in order. One that cannot be read or is refused does not stop the rest. */
export async function registerSources(
  client: RegistryClient,
  sources: string[],
  options: RegisterOptions,
): Promise<Outcome[]> {
  const progress = new SingleBar({ format: "{bar} {value}/{total}", clearOnComplete: true });
  const outcomes: Outcome[] = [];
  progress.start(sources.length, 0);
  try {
    for (let start = 0; start < sources.length; start += BATCH_SIZE) {
      const batch = sources.slice(start, start + BATCH_SIZE);
      const loaded = await Promise.all(batch.map((source) => loadSource(source).catch(failure)));
      const results = await send(
        client,
        loaded.filter((text) => typeof text === "string"),
        options,
      );
      for (const [at, text] of loaded.entries()) {
        const result = typeof text === "string" ? (results.shift() as Result) : text;
        outcomes.push({ source: batch[at] as string, ...result });
      }
      progress.update(outcomes.length);
    }
  } finally {
    progress.stop();
  }
  return outcomes;
}

export async function loadSource(source: string): Promise<string> {
  if (!isHttpUrl(source)) return readDocumentFile(source);
  const { fetchDocument } = await import("../network/fetch-document.js");
  return fetchDocument(source);
}

function failure(error: unknown): Result {
  return {
    error: problemOf(
      error instanceof HuangyeError ? error : new HuangyeError("invalid_request", messageOf(error)),
    ),
  };
}

/** A batch that is past the registry's limits is halved until it fits. */
async function send(
  client: RegistryClient,
  documents: string[],
  options: RegisterOptions,
): Promise<Result[]> {
  const [first, second] = documents;
  if (first === undefined) return [];
  try {
    if (second === undefined) return [await client.register(first, options)];
    const { address, instance, ...shared } = options;
    return (await client.request("registerAgents", { documents, ...shared })).results;
  } catch (error) {
    const code = error instanceof HuangyeError ? error.code : "internal";
    if (!["invalid_document", "conflict", "limit_exceeded"].includes(code)) throw error;
    if (second === undefined) return [failure(error)];
    const half = Math.ceil(documents.length / 2);
    return [
      ...(await send(client, documents.slice(0, half), options)),
      ...(await send(client, documents.slice(half), options)),
    ];
  }
}
