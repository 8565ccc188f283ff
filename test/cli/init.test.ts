import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { formatNames } from "../../src/description/format-names.js";
import { runCli } from "../support/cli.js";
import { scratchFolder } from "../support/files.js";

it("writes a manifest by default, and never over a file", async () => {
  const cwd = scratchFolder();
  const file = join(cwd, "agent-manifest.yaml");
  expect((await runCli(["init"], { cwd })).code).toBe(0);
  expect(readFileSync(file, "utf8")).toMatch(/^apiVersion: /);

  writeFileSync(file, "mine");
  expect(await runCli(["init"], { cwd })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("exists"),
  });
  expect(readFileSync(file, "utf8")).toBe("mine");
});

it.each(formatNames)("writes a strictly valid %s document", async (format) => {
  const cwd = scratchFolder();
  await runCli(["init", "--format", format], { cwd });
  const { stdout } = await runCli(["validate", "--strict", "--json", "."], { cwd });
  expect(JSON.parse(stdout)).toEqual([{ file: readdirSync(cwd)[0], valid: true, format, problems: [] }]);
});
