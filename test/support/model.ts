import { existsSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll } from "vitest";
import { RELEASE_FILE } from "../../src/embedding/download.js";
import { cacheFolderOf, releaseNamed } from "../../src/embedding/model-folder.js";
import { openEmbedder } from "../../src/embedding/open.js";
import { DEFAULT_MODEL } from "../../src/embedding/releases.js";
import { startRegistry } from "./registry.js";

const folder = cacheFolderOf(releaseNamed(DEFAULT_MODEL));

export const model = {
  what: "the default model (`npx huangye model pull` gets it)",
  present: existsSync(join(folder, RELEASE_FILE)),
  folder,
};

/** For one suite: starts registries that share one loaded model, each with these documents embedded. */
export function useModel() {
  let embedder;
  beforeAll(async () => {
    embedder = await openEmbedder(folder, undefined, {});
  });
  afterAll(() => embedder.close());
  return async (documents, options = {}) => {
    const registry = await startRegistry({ ...options, model: { ...embedder, close: async () => {} } });
    await registry.admin.request("registerAgents", { documents });
    await registry.server.embedded();
    return registry;
  };
}
