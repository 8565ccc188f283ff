import type { Command } from "commander";
import { DEFAULT_MODEL } from "../embedding/releases.js";
import { print, printJson } from "./output.js";

export function addModel(program: Command): void {
  program
    .command("model")
    .description("get the embedding model")
    .command("pull")
    .description("download and check a model, for `serve --model DIR` on a machine without internet")
    .argument("[dir]", "by default the user's cache, where `serve` looks")
    .option("--model <name>", "which one", DEFAULT_MODEL)
    .option("--json", "print JSON")
    .action(async (dir: string | undefined, flags: { model: string; json?: boolean }) => {
      const [{ pull }, { cacheFolderOf, releaseNamed }, { downloadBar }] = await Promise.all([
        import("../embedding/download.js"),
        import("../embedding/model-folder.js"),
        import("./download-bar.js"),
      ]);
      const release = releaseNamed(flags.model);
      const [folder, bar] = [dir ?? cacheFolderOf(release), downloadBar()];
      await pull(release, folder, { onProgress: bar.update }).finally(bar.stop);
      if (flags.json) printJson({ name: release.name, revision: release.revision, folder });
      else print(`${release.name} is in ${folder}`);
    });
}
