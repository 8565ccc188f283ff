#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { version } from "../version.js";
import { addAsk } from "./ask.js";
import { addConvert } from "./convert.js";
import { addDemo } from "./demo.js";
import { addDeregister } from "./deregister.js";
import { addDoctor } from "./doctor.js";
import { addEval } from "./eval.js";
import { addInit } from "./init.js";
import { addList } from "./list.js";
import { addModel } from "./model.js";
import { printError } from "./output.js";
import { addRegister } from "./register.js";
import { addRun } from "./run.js";
import { addSearch } from "./search.js";
import { addServe } from "./serve.js";
import { addShow } from "./show.js";
import { addToken } from "./token.js";
import { addValidate } from "./validate.js";
import { addWatch } from "./watch.js";

const EXIT_FAILURE = 1;
const EXIT_USAGE = 2;

const program = new Command("huangye")
  .description("The yellow pages for AI agents")
  .version(version)
  .enablePositionalOptions()
  .showHelpAfterError("(add --help for usage)")
  .exitOverride();

// Each command imports what it needs only when it runs, so that the others start quickly.
const commands: ((program: Command) => void)[] = [
  addServe,
  addDemo,
  addInit,
  addValidate,
  addConvert,
  addRegister,
  addDeregister,
  addRun,
  addList,
  addShow,
  addSearch,
  addWatch,
  addDoctor,
  addAsk,
  addToken,
  addModel,
  addEval,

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
