import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import envPaths from "env-paths";
import { HuangyeError } from "../errors.js";
import { type DownloadOptions, digestOfFile, faultyFiles, pull, RELEASE_FILE } from "./download.js";
import { type Release, releases } from "./releases.js";

const NEEDED = [
  "config.json",
  "tokenizer.json",
  "tokenizer_config.json",
  "1_Pooling/config.json",
  "model.safetensors",
];

export interface ModelFolder {
  path: string;
  name: string;
  /** Of the files' contents. */
  digest: string;
}

export function releaseNamed(name: string): Release {
  const release = releases.find((known) => known.name.toLowerCase() === name.toLowerCase());
  if (release) return release;
  const names = releases.map((known) => known.name).join(", ");
  throw new HuangyeError("invalid_request", `The model ${name} is no folder, and none of ${names}.`);
}

export function cacheFolderOf({ name, revision }: Release): string {
  return join(envPaths("huangye", { suffix: "" }).cache, "models", name, revision);
}

/** A folder as it is, or a model by name from the user's cache, where it is first downloaded to. */
export async function modelFolder(nameOrPath: string, options: DownloadOptions): Promise<ModelFolder> {
  if (existsSync(nameOrPath)) return givenFolder(resolve(nameOrPath));
  const release = releaseNamed(nameOrPath);
  await pull(release, cacheFolderOf(release), options);
  return pinned(release, cacheFolderOf(release));
}

async function givenFolder(path: string): Promise<ModelFolder> {
  const refuse = (files: string[], state: string) =>
    new HuangyeError(
      "unavailable",
      `In ${path}, ${files.join(", ")} ${state}. \`huangye model pull DIR\` fills a folder.`,
    );
  if (existsSync(join(path, RELEASE_FILE))) {
    const release: Release = JSON.parse(await readFile(join(path, RELEASE_FILE), "utf8"));
    const faulty = await faultyFiles(release, path);
    if (faulty.length > 0) throw refuse(faulty, "is damaged or missing");
    return pinned(release, path);
  }
  const missing = NEEDED.filter((file) => !existsSync(join(path, file)));
  if (missing.length > 0) throw refuse(missing, "is missing");
  const digests = await Promise.all(NEEDED.map((file) => digestOfFile(join(path, file))));
  return { path, name: basename(path), digest: hash("sha256", digests.join()) };
}

function pinned({ name, files }: Release, path: string): ModelFolder {
  return { path, name, digest: hash("sha256", NEEDED.map((file) => files[file]?.sha256).join()) };
}
