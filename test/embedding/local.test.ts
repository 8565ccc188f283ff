import { execFileSync } from "node:child_process";
import { expect, it, onTestFinished, vi } from "vitest";
import { dot } from "../../src/discovery/semantic/vectors.js";
import { LocalEmbedder } from "../../src/embedding/local/local-embedder.js";
import { modelFolder } from "../../src/embedding/model-folder.js";
import { model } from "../support/model.js";
import { describeWith, program } from "../support/needs.js";
import { soon } from "../support/soon.js";

async function open() {
  const embedder = new LocalEmbedder(await modelFolder(model.folder, {}));
  onTestFinished(() => embedder.close());
  return embedder;
}

describeWith(model, "the local model", () => {
  it("gives the cosines that Transformers gives on PyTorch, also past its attention window", async () => {
    const long = `Book a flight to Shanghai, ${"and a hotel near the river, ".repeat(12)}please.`;
    const [first, ...others] = await (await open()).embed(
      ["有没有空教室", "Is there a free classroom?", "今天食堂有什么菜", long],
      "request",
    );
    const errors = others.map((vector, at) => Math.abs(dot(first, vector) - [0.9178, 0.7482, 0.7625][at]));
    expect(Math.max(...errors)).toBeLessThan(0.01);
  });

  it("takes any text, and serves a request before the documents that wait", async () => {
    const [embedder, order] = [await open(), []];
    const documents = embedder.embed(["", "\ud800\0", "长".repeat(8000), "word ".repeat(5000)], "document");
    await Promise.all([
      documents.then(() => order.push("documents")),
      embedder.embed(["now"], "request").then(() => order.push("request")),
    ]);
    expect(order).toEqual(["request", "documents"]);
    for (const vector of await documents) expect(dot(vector, vector)).toBeCloseTo(1);
  });

  it("gives up on a process that does not answer", async () => {
    const embedder = await open();
    await embedder.embed(["rain"], "request");
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => void vi.useRealTimers());
    const waiting = embedder.embed(["snow"], "request");
    vi.advanceTimersByTime(20_000);
    await expect(waiting).rejects.toThrow("does not answer");
  });

  it("fails, and nothing more, when its process cannot be started", () => {
    const script = `
      import { openSync } from "node:fs";
      import { LocalEmbedder } from "./dist/embedding/local/local-embedder.js";
      const embedder = new LocalEmbedder({ path: "." });
      const { stdout } = process;
      try { for (;;) openSync("/dev/null"); } catch {}
      await embedder.embed(["rain"], "request").catch(({ code }) => stdout.write(code));`;
    const limited = 'ulimit -n 128 && exec "$0" --input-type=module -e "$1"';
    expect(execFileSync("sh", ["-c", limited, process.execPath, script], { encoding: "utf8" })).toBe(
      "EMFILE",
    );
  });

  describeWith(program("pgrep"), "whose process is killed", () => {
    it("fails what waits, and then starts again", async () => {
      const embedder = await open();
      const [before] = await embedder.embed(["rain"], "request");
      const waiting = embedder.embed(Array(500).fill("more"), "document");
      process.kill(
        Number(execFileSync("pgrep", ["-P", String(process.pid), "-f", "encoder-process"])),
        "SIGKILL",
      );
      await expect(waiting).rejects.toThrow("process ended");
      await soon(() => embedder.embed(["rain"], "request").catch(() => [])).toEqual([before]);
    });
  });
});
