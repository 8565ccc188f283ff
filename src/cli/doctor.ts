import type { Command } from "commander";
import { addConnectionOptions, type ConnectFlags, connectionOptions } from "./connect.js";
import type { Finding } from "./doctor/finding.js";
import { addFilterOptions, type FilterFlags, filtersFrom } from "./filters.js";
import { oneLine, print, printJson } from "./output.js";

interface DoctorFlags extends ConnectFlags, FilterFlags {
  text?: string;
  input?: string;
  address?: string;
  json?: boolean;
}

export function addDoctor(program: Command): void {
  const command = program
    .command("doctor")
    .description("find out why an agent cannot register, is not found, or cannot be called")
    .argument("<agent>", "its document (a file or URL), its id or its name")
    .option("--text <request>", "a request that should find it")
    .option("--input <json>", "really call it, with this input")
    .option("--address <url>", "where it is, if not where its document says")
    .option("--json", "print JSON");
  addFilterOptions(addConnectionOptions(command)).action(async (agent: string, flags: DoctorFlags) => {
    const { examine } = await import("./doctor/examine.js");
    const findings: Finding[] = [];
    const { text, input, address = process.env.HUANGYE_ADVERTISE_URL || undefined } = flags;
    const complaint = { agent, text, input, address, filters: filtersFrom(flags) };
    await examine(complaint, await connectionOptions(flags), (finding) => {
      findings.push(finding);
      if (!flags.json) printFinding(finding);
    });
    if (flags.json) printJson({ steps: findings });
    if (findings.some(({ ok }) => !ok)) process.exitCode = 1;
  });
}

function printFinding({ step, ok, detail, fix }: Finding): void {
  print(`${ok ? "ok    " : "FAILED"}  ${step.padEnd(10)}  ${oneLine(detail)}`);
  if (fix) print(`        ${"fix".padEnd(10)}  ${oneLine(fix)}`);
}
