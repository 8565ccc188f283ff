import { type Command, Option } from "commander";
import type { Filters } from "../discovery/filter-schema.js";
import { collect } from "./arguments.js";

export type FilterFlags = Omit<Filters, "include"> & { all?: boolean };

const options = (): Option[] => [
  new Option("--id <code>", "an identity code, or an agent's code without the instance"),
  new Option("--name <text>", "part of the name or alias"),
  new Option("--capability <id>", "a skill's id, or its beginning and a *"),
  new Option("--skill <name>", "a skill's id or name (repeatable)").argParser(collect),
  new Option("--tag <tag>", "a tag (repeatable)").argParser(collect),
  new Option("--labels <selector>", 'such as "env=production,zone in (a,b)"'),
  new Option("--owner <name>", "the owner"),
  new Option("--input-type <type>", "a media type that it accepts (repeatable)").argParser(collect),
  new Option("--output-type <type>", "a media type that it gives (repeatable)").argParser(collect),
  new Option("--protocol <name>", "a2a, mcp, http, …"),
  new Option("--version <range>", "a version or a range, such as ^1.2"),
  new Option("--serving-area <text>", "part of the serving area"),
  new Option("--available", "only those that say they are available"),
  new Option("--paid", "only those that charge"),
  new Option("--no-paid", "only those that do not"),
];

export function addFilterOptions(command: Command): Command {
  for (const option of options()) command.addOption(option.helpGroup("Filters:"));
  return command.addOption(
    new Option("--all", "also hidden ones that you own or administer").helpGroup("Filters:"),
  );
}

export function filtersFrom(flags: FilterFlags): Filters {
  const given = options()
    .map((option) => option.attributeName() as keyof FilterFlags)
    .filter((name) => flags[name] !== undefined)
    .map((name) => [name, flags[name]]);
  return { ...Object.fromEntries(given), ...(flags.all && { include: "all" }) };
}
