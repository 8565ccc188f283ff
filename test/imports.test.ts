import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { scratchFolder } from "./support/files.js";

it("the import check refuses an import against the direction", () => {
  const root = scratchFolder();
  mkdirSync(join(root, "registry"));
  writeFileSync(join(root, "registry", "fine.ts"), 'import { a } from "../description/a.js";');
  writeFileSync(join(root, "registry", "wrong.ts"), 'await import("../server/a.js");');
  const { status, stderr } = spawnSync(process.execPath, ["scripts/check-imports.js", root], {
    encoding: "utf8",
  });
  expect([status, stderr.trim()]).toEqual([1, "registry/wrong.ts: may not import server"]);
});
