import { type Command, Option } from "commander";
import { type FormatName, formatNames } from "../description/format-names.js";
import { type Language, messages } from "../description/messages.js";
import type { Report } from "../description/report.js";
import { HuangyeError } from "../errors.js";
import { oneLine, print, printJson, printNote } from "./output.js";

interface ValidateOptions {
  strict?: boolean;
  format?: FormatName;
  lang?: Language;
  json?: boolean;
}

type FileReport = Report & { file: string };

export function addValidate(program: Command): void {
  program
    .command("validate")
    .description("check documents, and list every problem with its line and field")
    .argument("<paths...>", "files and folders")
    .option("--strict", "hold each document to its own format's rules")
    .addOption(new Option("--format <format>", "read them as this format").choices(formatNames))
    .addOption(new Option("--lang <language>", "by default the locale's").choices(["en", "zh"]))
    .option("--json", "print JSON")
    .action(validate);
}

async function validate(
  paths: string[],
  { strict, format, json, lang = localLanguage() }: ValidateOptions,
): Promise<void> {
  const { expandPaths, readDocumentFile } = await import("../description/files.js");
  const { reportFailure, reportOn } = await import("../description/report.js");
  const files = await expandPaths(paths);
  if (files.length === 0) throw new HuangyeError("not_found", messages.noDocuments[lang]);

  const reports: FileReport[] = [];
  for (const file of files) {
    const report = await readDocumentFile(file)
      .then((text) => reportOn(text, lang, { strict, format }))
      .catch((error) => reportFailure(error, lang));
    reports.push({ file, ...report });
  }
  if (json) printJson(reports);
  else printReports(reports, lang);
  if (reports.some(({ valid }) => !valid)) process.exitCode = 1;
}

function localLanguage(): Language {
  return Intl.DateTimeFormat().resolvedOptions().locale.startsWith("zh") ? "zh" : "en";
}

/** `file:line:` is what editors and CI logs turn into links. */
function printReports(reports: FileReport[], language: Language): void {
  const counts = { error: 0, warning: 0 };
  for (const { file, valid, format = "", problems } of reports) {
    for (const { severity, line, pointer, message } of problems) {
      counts[severity]++;
      const parts = [line ? `${file}:${line}` : file, messages[severity][language], pointer, message];
      print(oneLine(parts.filter(Boolean).join(": ")));
    }
    if (valid) print(oneLine(`${file}: ${messages.valid(format)[language]}`));
  }
  printNote(messages.summary(reports.length, counts.error, counts.warning)[language]);
}
