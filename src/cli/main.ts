#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { version } from "../version.js";
import { printError } from "./output.js";

const EXIT_FAILURE = 1;
const EXIT_USAGE = 2;

const program = new Command("huangye")
  .description("The yellow pages for AI agents")
  .version(version)
  .showHelpAfterError("(add --help for usage)")
  .exitOverride();

// Each command imports what it needs only when it runs, so that the others start quickly.
const commands: ((program: Command) => void)[] = [
  // one line a command
];
for (const addCommand of commands) addCommand(program);

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : EXIT_USAGE;
  } else {
    printError(error);
    process.exitCode = EXIT_FAILURE;
  }
}
