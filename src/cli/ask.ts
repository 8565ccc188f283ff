import { createInterface } from "node:readline";
import type { Command } from "commander";
import type { OnText } from "../client/calling/follow.js";
import type { Reply } from "../client/calling/reply.js";
import type { Agent } from "../registry/agent.js";
import { collect, fraction, wholeNumber } from "./arguments.js";
import { addConnectionOptions, type ConnectFlags, connectionOptions } from "./connect.js";
import { addFilterOptions, type FilterFlags, filtersFrom } from "./filters.js";
import { oneLine, printable, printJson, printNote, printWarning } from "./output.js";

const MAX_TIMEOUT_SECONDS = 24 * 60 * 60;

interface AskFlags extends ConnectFlags, FilterFlags {
  preset?: string[];
  registry: boolean;
  cache?: string;
  secrets?: string;
  tool?: string;
  timeout?: number;
  minConfidence?: number;
  json?: boolean;
}

export function addAsk(program: Command): void {
  const command = program
    .command("ask")
    .description("find the agent that fits a request, call it and print its answer")
    .argument("<text...>", "the request, in Chinese or English")
    .option("--preset <source>", "also search a file, folder, URL or host (repeatable)", collect)
    .option("--no-registry", "search the presets alone")
    .option("--cache <file>", "keep results in this file, for when the registry is down")
    .option("--secrets <file>", "which agent gets which secret (env: HUANGYE_SECRETS)")
    .option("--tool <name>", "the tool to call on an MCP server that has several")
    .option(
      "--timeout <seconds>",
      "how long the agent may take (default: 120)",
      wholeNumber(1, MAX_TIMEOUT_SECONDS),
    )
    .option("--min-confidence <p>", "how well an agent must fit, from 0 to 1", fraction)
    .option("--json", "print the whole reply as JSON");
  addFilterOptions(addConnectionOptions(command)).action(async (words: string[], flags: AskFlags) => {
    if (!flags.registry && !flags.preset) command.error("error: --no-registry needs a --preset.");
    const { Huangye } = await import("../client/huangye.js");
    const pages = new Huangye({
      ...(await connectionOptions(flags)),
      presets: flags.preset,
      registry: flags.registry,
      cache: flags.cache,
      secrets: flags.secrets,
      onWarning: printWarning,
    });
    const { json, minConfidence, tool } = flags;
    const timeout = flags.timeout && flags.timeout * 1000;
    const options = { ...filtersFrom(flags), minConfidence, tool, timeout };
    try {
      let reply = await printed(json, (onText) => pages.ask(words.join(" "), { ...options, onText }));
      while (reply.state === "input-required" && process.stdin.isTTY && !json) {
        const { handle } = reply;
        const line = await readLine();
        if (!line) return;
        reply = await printed(json, (onText) => pages.send(handle, line, { timeout, onText }));
      }
      reportState(reply);
    } finally {
      await pages.close();
    }
  });
}

/** Takes one turn and prints its reply. */
async function printed(json: boolean | undefined, turn: (onText?: OnText) => Promise<Reply>): Promise<Reply> {
  const answer = new AnswerPrinter();
  const onText: OnText | undefined = json ? undefined : (text, agent) => answer.add(text, agent);
  const reply = await turn(onText).finally(() => answer.endLine());
  if (json) printJson(reply);
  return reply;
}

/** What the person types next; empty if they type nothing, or end the input. */
function readLine(): Promise<string> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  return new Promise<string>((resolve) => {
    terminal.once("close", () => resolve("")).question("> ", (line) => resolve(line.trim()));
  }).finally(() => terminal.close());
}

/** Prints an answer as it arrives, after a note of who gives it. */
class AnswerPrinter {
  #last?: string;

  add(text: string, { id, description }: Agent): void {
    if (this.#last === undefined) printNote(`${oneLine(description.name)} (${id}) answers:`);
    process.stdout.write(printable(text));
    this.#last = text;
  }

  endLine(): void {
    if (this.#last && !this.#last.endsWith("\n")) process.stdout.write("\n");
  }
}

function reportState({ agent, state, text }: Reply): void {
  const name = `"${oneLine(agent.description.name)}"`;
  if (state === "input-required") printNote(`${name} needs to know more. Ask on a terminal to answer it.`);
  else if (state !== "completed") throw new Error(`${name} left the task in the state ${state}.`);
  else if (!text) printNote(`${name} completed the task and said nothing.`);
}
