import { hash, randomUUID } from "node:crypto";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { z } from "zod";
import { SearchResult } from "../../discovery/search-result.js";
import { messageOf } from "../../errors.js";
import { Agent } from "../../registry/agent.js";
import type { Warn } from "./found.js";

const MAX_ASKERS = 10;

/** What a registry has told one token. Each list has the newest first. */
const Known = z.object({
  searches: z.array(z.object({ query: z.string(), results: z.array(SearchResult) })),
  lookups: z.array(z.object({ query: z.string(), agents: z.array(Agent) })),
});
export type Known = z.infer<typeof Known>;

const CacheFile = z.object({ huangyeCache: z.literal(1), askers: z.record(z.string(), Known) });

const NOTHING: Known = { searches: [], lookups: [] };

const digestOf = (value: unknown): string => hash("sha256", JSON.stringify(value), "base64url");

/** The same for the same query, whatever the order of its fields. */
export function digestOfQuery(query: object): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  return digestOf(given.sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** Earlier answers of a registry, for the time when it is down. It never fails its caller. */
export interface Cache {
  location: string;
  read(): Promise<Known>;
  update(change: (known: Known) => Partial<Known>): Promise<void>;
}

export function forget(cache: Cache): Promise<void> {
  return cache.update(() => NOTHING);
}

export function memoryCache(): Cache {
  let known = NOTHING;
  return {
    location: "memory",
    read: async () => known,
    async update(change) {
      known = { ...known, ...change(known) };
    },
  };
}

export function fileCache(file: string, { url, token }: { url: string; token?: string }, warn: Warn): Cache {
  // Each token may see other agents.
  const asker = digestOf([url, token || null]);
  const report = (error: unknown) => warn(`Cannot use ${file} as a cache: ${messageOf(error)}`);
  let writing = Promise.resolve();
  return {
    location: file,
    async read() {
      await writing;
      const askers = await readAskers(file).catch(report);
      return askers?.[asker] ?? NOTHING;
    },
    update(change) {
      writing = writing
        .then(async () => {
          const { [asker]: known = NOTHING, ...others } = await readAskers(file);
          const askers = Object.entries({ [asker]: { ...known, ...change(known) }, ...others });
          await writeAskers(file, Object.fromEntries(askers.slice(0, MAX_ASKERS)));
        })
        .catch(report);
      return writing;
    },
  };
}

/** Throws on a file that is no cache, so that a mistyped path overwrites nothing. */
async function readAskers(file: string): Promise<Record<string, Known>> {
  const text = await readFile(file, "utf8").catch((error) => {
    if (error.code !== "ENOENT") throw error;
    return "";
  });
  if (!text) return {};
  if (!text.startsWith('{"huangyeCache":')) throw new Error("it holds something else");
  try {
    return CacheFile.parse(JSON.parse(text)).askers;
  } catch {
    return {}; // damaged, or another version's
  }
}

async function writeAskers(file: string, askers: Record<string, Known>): Promise<void> {
  await mkdir(dirname(file), { recursive: true, mode: 0o700 });
  const draft = `${file}.${randomUUID()}.tmp`;
  try {
    await writeFile(draft, JSON.stringify({ huangyeCache: 1, askers }), { mode: 0o600 });
    await rename(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
}
