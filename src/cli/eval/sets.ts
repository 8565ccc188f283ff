import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { z } from "zod";
import { HuangyeError, messageOf } from "../../errors.js";

const AGENTS = "agents.jsonl";
const QUERIES = "queries.jsonl";

const Card = z.looseObject({ agentId: z.string() });
const Query = z.object({ text: z.string().trim().min(1), relevant: z.array(z.string()) });

/** A catalogue, and requests labelled with the `agentId`s that they need: none, if no agent fits. */
export interface EvalSet {
  name: string;
  agents: z.infer<typeof Card>[];
  queries: z.infer<typeof Query>[];
}

/** Reads a folder that is a set, or else the sets in it, by name. */
export async function readEvalSets(folder: string): Promise<EvalSet[]> {
  if (isSet(folder)) return [await readSet(folder)];
  const folders = (await readdir(folder)).sort().map((name) => join(folder, name));
  if (!folders.some(isSet)) throw invalid(`Neither ${folder} nor any folder in it has an ${AGENTS}.`);
  return Promise.all(folders.filter(isSet).map(readSet));
}

const isSet = (folder: string) => existsSync(join(folder, AGENTS));
const invalid = (message: string) => new HuangyeError("invalid_request", message);

async function readSet(folder: string): Promise<EvalSet> {
  const agents = await readLines(join(folder, AGENTS), Card);
  const queries = await readLines(join(folder, QUERIES), Query);
  const ids = new Set(agents.map(({ agentId }) => agentId));
  const unknown = queries.flatMap(({ relevant }) => relevant).find((id) => !ids.has(id));
  if (unknown !== undefined)
    throw invalid(`${join(folder, QUERIES)} names ${unknown}, which is not in ${AGENTS}.`);
  return { name: basename(resolve(folder)), agents, queries };
}

async function readLines<T>(file: string, schema: z.ZodType<T>): Promise<T[]> {
  const lines = (await readFile(file, "utf8")).split("\n").map((line) => line.trim());
  if (!lines.some(Boolean)) throw invalid(`${file} is empty.`);
  return lines.flatMap((line, index) => {
    try {
      return line ? [schema.parse(JSON.parse(line))] : [];
    } catch (error) {
      const reason = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
      throw invalid(`${file}:${index + 1}: ${reason}`);
    }
  });
}
