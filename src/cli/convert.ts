import { type Command, InvalidArgumentError, Option } from "commander";
import { type FormatName, formatNames } from "../description/format-names.js";
import { toIdentityCode } from "../description/identity-code.js";
import { print, printWarning } from "./output.js";

interface ConvertOptions {
  to: FormatName;
  address?: string;
  id?: string;
  json?: boolean;
}

export function addConvert(program: Command): void {
  program
    .command("convert")
    .description("print a document in another format")
    .argument("<file>", "a document in any format")
    .addOption(new Option("--to <format>", "the format to write").choices(formatNames).makeOptionMandatory())
    .option("--address <url>", "the agent's address, in place of the document's")
    .option("--id <code>", "the agent's GB/Z 185.2 identity code", parseIdentityCode)
    .option("--json", "print a manifest as JSON too, not YAML")
    .action(convert);
}

function parseIdentityCode(text: string): string {
  const code = toIdentityCode(text);
  if (!code) throw new InvalidArgumentError("It must look like 1.2.156.3088.1.ORG001.TEAM01.A00001.I00001.");
  return code;
}

async function convert(file: string, { to, address, id, json }: ConvertOptions): Promise<void> {
  const { readDocumentFile } = await import("../description/files.js");
  const { readDocument } = await import("../description/read.js");
  const { serializeDocument } = await import("../description/serialize.js");
  const { writeDocument } = await import("../description/write.js");

  const reading = readDocument(await readDocumentFile(file), { address });
  if (id) reading.description.agentId = id;
  const { document, warnings } = writeDocument(reading, to);
  for (const warning of [...reading.warnings, ...warnings]) printWarning(warning);
  print(serializeDocument(document, to === "manifest" && !json ? "yaml" : "json"));
}
