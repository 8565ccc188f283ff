import { writeFile } from "node:fs/promises";
import { type Command, Option } from "commander";
import { type FormatName, formatNames } from "../description/format-names.js";
import { HuangyeError } from "../errors.js";
import { printNote } from "./output.js";

const usualFileNames: Record<FormatName, string> = {
  gbz185: "agent-description.json",
  "gbz185-sdk": "agent-description.json",
  a2a: "agent-card.json",
  "a2a-0.3": "agent-card.json",
  "a2a-0.2": "agent.json",
  manifest: "agent-manifest.yaml",
  mcp: "server.json",
  acs: "acs.json",
};

export function addInit(program: Command): void {
  program
    .command("init")
    .description("write a starter document for an agent")
    .argument("[file]", "where to write it; by default the format's usual name")
    .addOption(new Option("--format <format>", "its format").choices(formatNames).default("manifest"))
    .action(init);
}

async function init(path: string | undefined, { format }: { format: FormatName }): Promise<void> {
  const { serializeDocument } = await import("../description/serialize.js");
  const { starterDocument } = await import("../description/starter.js");
  const file = path ?? usualFileNames[format];
  const text = serializeDocument(starterDocument(format), /\.ya?ml$/i.test(file) ? "yaml" : "json");
  await writeFile(file, `${text}\n`, { flag: "wx" }).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "EEXIST") throw error;
    throw new HuangyeError("conflict", `${file} exists already. Name another file.`);
  });
  printNote(
    `Wrote ${file}. Edit it, check it with "huangye validate", and publish it with "huangye register".`,
  );
}
