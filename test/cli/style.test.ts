import { expect, it } from "vitest";
import { runCli } from "../support/cli.js";
import { scratchFolder } from "../support/files.js";

it("describes every command in a phrase that starts in lower case", async () => {
  const [, list] = (await runCli(["--help"])).stdout.split("Commands:\n");
  const phrases = list.match(/(?<=^ {2}\S.* {2})\S.*/gm);
  expect(phrases.length).toBeGreaterThan(15);
  expect(phrases.filter((phrase) => !/^[a-z].*[^.]$/.test(phrase))).toEqual([]);
});

it.each([
  ["convert gone.json --to a2a", "error: No such file or directory: 'gone.json'.\n"],
  ["run gone.json", "error: No such file or directory: 'gone.json'.\n"],
  ["init gone/a.json", "error: No such file or directory: 'gone/a.json'.\n"],
])("says in a sentence which file is missing for %s", async (line, stderr) => {
  expect(await runCli(line.split(" "), { cwd: scratchFolder() })).toMatchObject({ code: 1, stderr });
});
