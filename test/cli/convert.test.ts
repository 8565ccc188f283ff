import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { readDocument } from "../../src/description/read.js";
import { a2aCard, CODE, gbzCard } from "../description/documents.js";
import { runCli } from "../support/cli.js";
import { scratchFolder } from "../support/files.js";

function convert(document, ...args) {
  const file = join(scratchFolder(), "card.json");
  writeFileSync(file, JSON.stringify(document));
  return runCli(["convert", file, ...args]);
}

it("prints a manifest as YAML that means the same, with warnings apart", async () => {
  const card = gbzCard({ colour: "red", description: "left\u202eright\u001b[2J" });
  const { code, stdout, stderr } = await convert(card, "--to", "manifest");
  expect([code, stderr]).toEqual([0, "warning: /colour: The format has no such field.\n"]);
  expect(stdout).toMatch(/^apiVersion: /);
  expect(stdout).not.toContain("\u202e");
  expect(readDocument(stdout).description).toEqual(readDocument(card).description);
});

it("names what is missing, and takes it from the options", async () => {
  const card = a2aCard({ supportedInterfaces: [] });
  expect(await convert(card, "--to", "gbz185")).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringMatching(/\/accessAddress.*\/agentId/),
  });
  const { stdout } = await convert(card, "--to", "gbz185", "--id", CODE, "--address", "http://h:1");
  expect(JSON.parse(stdout)).toMatchObject({
    agentId: CODE,
    accessAddress: "http://h:1",
    accessMethod: "JSONRPC",
  });
});

it.each([[[]], [["--to", "xml"]], [["--to", "a2a", "--id", "7"]]])(
  "takes %j for wrong usage",
  async (args) => {
    expect((await convert(a2aCard(), ...args)).code).toBe(2);
  },
);
