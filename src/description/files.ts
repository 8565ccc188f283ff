import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { defaultLimits, type Limits } from "../limits.js";
import { overLimit } from "./findings.js";
import { decodeText } from "./text.js";

const DOCUMENT_NAME = /\.(json|ya?ml)$/i;

export async function readDocumentFile(path: string, limits: Limits = defaultLimits): Promise<string> {
  if ((await stat(path)).size > limits.documentBytes) throw overLimit(limits, "documentBytes");
  // A pipe or a growing file has no size to trust, so the read stops one byte past the limit.
  const bytes = await buffer(createReadStream(path, { end: limits.documentBytes }));
  if (bytes.length > limits.documentBytes) throw overLimit(limits, "documentBytes");
  return decodeText(bytes);
}

/** Every document under a folder, sorted. A subfolder that cannot be listed throws, unless `onGap` hears of it. */
export async function findDocumentFiles(
  folder: string,
  onGap?: (subfolder: string, error: unknown) => void,
): Promise<string[]> {
  const skip = (subfolder: string) => (error: unknown) => {
    if (!onGap) throw error;
    onGap(subfolder, error);
    return [];
  };
  const found: string[][] = [];
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
    const path = join(folder, entry.name);
    if (entry.isDirectory()) found.push(await findDocumentFiles(path, onGap).catch(skip(path)));
    else if (!DOCUMENT_NAME.test(entry.name)) continue;
    else if (entry.isFile() || (entry.isSymbolicLink() && (await linksToFile(path)))) found.push([path]);
  }
  return found.flat().sort();
}

/** Folders give their documents. Any other path stays, so that a missing file fails alone, when it is read. */
export async function expandPaths(paths: readonly string[]): Promise<string[]> {
  const groups = await Promise.all(
    paths.map(async (path) => {
      const status = await stat(path).catch(() => undefined);
      return status?.isDirectory() ? findDocumentFiles(path) : [path];
    }),
  );
  return [...new Set(groups.flat())];
}

/** A broken link counts as a file, so that reading it reports the fault. */
async function linksToFile(path: string): Promise<boolean> {
  const target = await stat(path).catch(() => undefined);
  return target?.isFile() ?? true;
}
