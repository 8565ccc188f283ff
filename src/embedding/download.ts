import { createHash, randomUUID } from "node:crypto";
import { createReadStream, createWriteStream } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { EnvHttpProxyAgent, fetch } from "undici";
import { HuangyeError } from "../errors.js";
import { reasonOf } from "../network/network-error.js";
import type { Release } from "./releases.js";

export const RELEASE_FILE = "huangye-model.json";

const SILENCE_MS = 60_000;

export interface DownloadOptions {
  signal?: AbortSignal;
  /** Hears only of what is really fetched. */
  onProgress?(bytes: number, total: number): void;
}

export async function digestOfFile(path: string): Promise<string> {
  const digest = createHash("sha256");
  await pipeline(createReadStream(path, { highWaterMark: 1024 * 1024 }), digest);
  return digest.digest("hex");
}

/** The release's files that the folder lacks, or has with other contents. */
export async function faultyFiles({ files }: Release, folder: string): Promise<string[]> {
  const faulty = [];
  for (const [file, { sha256 }] of Object.entries(files)) {
    if ((await digestOfFile(join(folder, file)).catch(() => "")) !== sha256) faulty.push(file);
  }
  return faulty;
}

/** Makes the folder hold the release, fetching only what it lacks. No unchecked file ever has its final name. */
export async function pull(
  release: Release,
  folder: string,
  { signal, onProgress }: DownloadOptions = {},
): Promise<void> {
  const hub = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");
  const faulty = await faultyFiles(release, folder);
  const wanted = Object.entries(release.files).filter(([file]) => faulty.includes(file));
  const total = wanted.reduce((sum, [, { bytes }]) => sum + bytes, 0);
  let done = 0;
  try {
    for (const [file, expected] of wanted) {
      const url = `${hub}/${release.name}/resolve/${release.revision}/${file}`;
      await download(url, join(folder, file), expected, signal, (bytes) => {
        done += bytes;
        onProgress?.(done, total);
      });
    }
  } catch (cause) {
    const advice =
      "Set HF_ENDPOINT to a mirror of Hugging Face, or run `huangye model pull DIR` on a machine with internet, " +
      "copy DIR here and start with --model DIR.";
    const place = URL.parse(hub)?.host ?? hub;
    throw new HuangyeError(
      "unavailable",
      `Cannot download ${release.name} from ${place}: ${reasonOf(cause)}. ${advice}`,
      { cause },
    );
  }
  if (wanted.length > 0) await writeFile(join(folder, RELEASE_FILE), JSON.stringify(release, null, 2));
}

async function download(
  url: string,
  path: string,
  expected: Release["files"][string],
  signal: AbortSignal | undefined,
  onBytes: (count: number) => void,
): Promise<void> {
  const dispatcher = new EnvHttpProxyAgent({ headersTimeout: SILENCE_MS, bodyTimeout: SILENCE_MS });
  const draft = `${path}.${randomUUID()}.partial`;
  try {
    const { ok, status, body } = await fetch(url, { dispatcher, signal });
    if (!ok || !body) throw new Error(`it answered ${status}`);
    await mkdir(dirname(path), { recursive: true });
    let size = 0;
    async function* counted(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
      for await (const chunk of chunks) {
        size += chunk.length;
        if (size > expected.bytes) return;
        onBytes(chunk.length);
        yield chunk;
      }
    }
    await pipeline(counted(body), createWriteStream(draft));
    if ((await digestOfFile(draft)) !== expected.sha256)
      throw new Error("what it sent is not the pinned file");
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
    await dispatcher.destroy();
  }
}
