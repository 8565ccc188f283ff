import { hash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, it, vi } from "vitest";
import { pull } from "../../src/embedding/download.js";
import { modelFolder } from "../../src/embedding/model-folder.js";
import { card, namesOf } from "../support/cards.js";
import { runCli } from "../support/cli.js";
import { scratchFolder } from "../support/files.js";
import { startHttp, startSite } from "../support/http-server.js";
import { scratchHome, serveProcess } from "../support/serve-process.js";
import { soon } from "../support/soon.js";

afterEach(() => vi.unstubAllEnvs());

const contents = { "config.json": "{}", "1_Pooling/config.json": "pooling" };
const release = {
  name: "example/tiny",
  revision: "abc",
  files: Object.fromEntries(
    Object.entries(contents).map(([file, text]) => [
      file,
      { bytes: text.length, sha256: hash("sha256", text) },
    ]),
  ),
};

async function useMirror(served = contents) {
  const mirror = await startSite(
    Object.fromEntries(
      Object.entries(served).map(([file, text]) => [`/hub/example/tiny/resolve/abc/${file}`, text]),
    ),
  );
  vi.stubEnv("HF_ENDPOINT", `${mirror.url}/hub/`);
  return mirror;
}

describe("pulling a model", () => {
  it("takes the pinned revision from HF_ENDPOINT, and again only what is damaged", async () => {
    const [{ requests }, folder, progress] = [await useMirror(), scratchFolder(), []];
    await pull(release, folder, { onProgress: (...step) => progress.push(step) });
    expect(progress.at(-1)).toEqual([9, 9]);

    writeFileSync(join(folder, "config.json"), "damaged");
    await expect(modelFolder(folder, {})).rejects.toThrow("config.json is damaged");
    await pull(release, folder);
    expect(requests).toHaveLength(3);
    expect(readFileSync(join(folder, "config.json"), "utf8")).toBe("{}");
    expect(await modelFolder(folder, {})).toMatchObject({ name: "example/tiny" });
  });

  it.each([
    [{}, "answered 404"],
    [{ "config.json": "[]" }, "not the pinned file"],
    [{ "config.json": "{} and more" }, "not the pinned file"],
  ])("from a mirror with %j keeps nothing, and says what to do", async (served, cause) => {
    await useMirror(served);
    const folder = scratchFolder();
    await expect(pull(release, folder)).rejects.toThrow(
      new RegExp(`${cause}.*HF_ENDPOINT.*huangye model pull DIR`),
    );
    expect(readdirSync(folder)).toEqual([]);
  });

  it("by an unknown name lists the known ones", async () => {
    const { code, stderr } = await runCli(["model", "pull", "--model", "nobody/nothing"], {
      env: scratchHome(),
    });
    expect([code, stderr]).toEqual([1, expect.stringContaining("ibm-granite/")]);
  });
});

describe("serve, with the default model", () => {
  it("answers while the download hangs, and still stops when told to", async () => {
    const { url } = await startHttp(() => {});
    const { admin, kill } = await serveProcess([], { HF_ENDPOINT: url, HUANGYE_MODEL: "" });
    await admin.register(card("Weather"));
    expect(namesOf(await admin.search("weather"))).toEqual(["Weather"]);
    expect((await admin.request("getStatus", {})).matching.mode).toBe("loading");
    expect((await kill("SIGTERM")).code).toBe(0);
  });

  it("goes on by words when the download fails, and says how to bring a model", async () => {
    const { url } = await startSite({});
    const { admin, output } = await serveProcess([], { HF_ENDPOINT: url, HUANGYE_MODEL: "" });
    await soon(() => output.stderr).toMatch(/words alone.*huangye model pull DIR/);
    expect((await admin.request("getStatus", {})).matching).toEqual({
      mode: "lexical",
      model: null,
      pending: 0,
    });
  });
});
