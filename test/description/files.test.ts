import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { expandPaths, findDocumentFiles, readDocumentFile } from "../../src/description/files.js";
import { defaultLimits } from "../../src/limits.js";
import { scratchFolder } from "../support/files.js";

function folderWith(files) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return (name = "") => join(folder, name);
}

it("finds documents in order, through links, and not among hidden files or packages", async () => {
  const at = folderWith({
    "b.JSON": "",
    "名片/a.yml": "",
    "notes.md": "",
    ".git/c.json": "",
    "node_modules/d.json": "",
  });
  symlinkSync(at("notes.md"), at("a.yaml"));
  expect(await findDocumentFiles(at())).toEqual(["a.yaml", "b.JSON", "名片/a.yml"].map((name) => at(name)));
  await expect(findDocumentFiles(at("missing"))).rejects.toThrow("ENOENT");
});

it("expands folders, and keeps other paths once", async () => {
  const at = folderWith({ "a.json": "" });
  expect(await expandPaths([at(), at("a.json"), at("missing")])).toEqual([at("a.json"), at("missing")]);
});

it("keeps a BOM, and refuses other encodings and oversized files", async () => {
  const at = folderWith({
    bom: "\ufeff{}",
    gbk: Buffer.from([0xbd, 0xcc]),
    wide: Buffer.from("\ufeff{}", "utf16le"),
  });
  expect(await readDocumentFile(at("bom"))).toBe("\ufeff{}");
  for (const name of ["gbk", "wide"])
    await expect(readDocumentFile(at(name))).rejects.toThrow("Save the file as UTF-8");
  await expect(readDocumentFile(at("bom"), { ...defaultLimits, documentBytes: 4 })).rejects.toMatchObject({
    code: "limit_exceeded",
  });
});
