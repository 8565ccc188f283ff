import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { gbzCard, manifestText } from "../description/documents.js";
import { runCli } from "../support/cli.js";
import { scratchFolder } from "../support/files.js";

function validate(files, args = [], env = {}) {
  const cwd = scratchFolder();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
  return runCli(["validate", ".", ...args], { cwd, env });
}

it("lists every problem of every file with its line and field", async () => {
  const { code, stdout, stderr } = await validate(
    {
      "a.yaml": manifestText("  version: [1]\n  colour: red").replace("http://resizer", "resizer"),
      "b.json": `\ufeff${JSON.stringify(gbzCard({ name: 5 }), null, "\t").replaceAll("\n", "\r\n")}`,
      "c.json": '{\n"a": 1,\n}',
      "名片.json": JSON.stringify(gbzCard()),
    },
    ["missing.json"],
  );
  expect(stdout.trim().split("\n")).toEqual(
    [
      "a.yaml:5: error: /metadata/version: This must be text",
      "a.yaml:6: warning: /metadata/colour: ",
      "a.yaml:13: error: /spec/endpoints/0/url: ",
      "b.json:3: error: /name: This must be text",
      "c.json:3: error: This is not valid JSON",
      "名片.json: valid (gbz185)",
      "missing.json: error: The file cannot be read",
    ].map((start) => expect.stringContaining(start)),
  );
  expect([code, stderr]).toEqual([1, "Files: 5, errors: 5, warnings: 1\n"]);
});

it("fails on a warning only with --strict", async () => {
  const files = { "a.json": JSON.stringify(gbzCard({ colour: "red" })) };
  expect((await validate(files)).code).toBe(0);
  const { code, stdout } = await validate(files, ["--strict", "--json"]);
  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject([
    { valid: false, problems: [{ severity: "error", line: 1, pointer: "/colour" }] },
  ]);
});

it("speaks Chinese when asked, or when the locale does", async () => {
  const files = { "a.json": Buffer.from([0xbd, 0xcc]) };
  const expected = "a.json: 错误: 文本不是 UTF-8 编码";
  expect((await validate(files, ["--lang", "zh"])).stdout).toContain(expected);
  expect((await validate(files, [], { LC_ALL: "zh_CN.UTF-8" })).stdout).toContain(expected);
});

it("fails on a folder without documents, and on wrong usage", async () => {
  expect((await validate({})).code).toBe(1);
  expect((await validate({}, ["--lang", "fr"])).code).toBe(2);
});
