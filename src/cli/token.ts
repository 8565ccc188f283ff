import { type Command, Option } from "commander";
import type { Role } from "../identity/caller.js";
import { addConnectionOptions, type ConnectFlags, connect } from "./connect.js";
import { print, printJson, printNote } from "./output.js";

type Flags = ConnectFlags & { json?: boolean };
type CreateFlags = Flags & { role: Role; groups?: string; labels?: string; expiresAt?: string };

const roles = ["admin", "reviewer", "publisher", "reader"] satisfies Role[];

export function addToken(program: Command): void {
  const token = program.command("token").description("create, list and revoke tokens");
  const add = (name: string) => addConnectionOptions(token.command(name).option("--json", "print JSON"));

  add("create")
    .description("create a token; its secret is shown this once")
    .argument("<name>", "the owner that it acts as")
    .addOption(new Option("--role <role>").choices(roles).default("reader"))
    .option("--groups <names>", "such as hr,finance")
    .option("--labels <labels>", "stamped on all that it registers, and required of all that it reads")
    .option("--expires-at <time>", "such as 2030-01-31T00:00:00Z")
    .action(create);
  add("list").description("list the tokens, without their secrets").action(list);
  add("revoke")
    .description("revoke a token")
    .argument("<id>", "as `token list` shows it")
    .action(async (id: string, flags: Flags) => {
      await (await connect(flags)).request("revokeToken", { id });
      if (flags.json) printJson({ revoked: id });
      else print(`Revoked ${id}`);
    });
}

async function create(
  name: string,
  { role, groups, labels = "", expiresAt, ...flags }: CreateFlags,
): Promise<void> {
  const { parseLabels } = await import("../description/label-text.js");
  const client = await connect(flags);
  const created = await client.request("createToken", {
    name,
    role,
    groups,
    labels: parseLabels(labels),
    expiresAt,
  });
  if (flags.json) return printJson(created);
  printNote(`Created the ${role} token ${created.id} for ${name}. It is shown this once:`);
  print(created.token);
}

async function list(flags: Flags): Promise<void> {
  const { tokens } = await (await connect(flags)).request("listTokens", {});
  if (flags.json) return printJson({ tokens });
  if (tokens.length === 0) return printNote("No tokens.");
  const [{ printTable }, { formatLabels }] = await Promise.all([
    import("./table.js"),
    import("../description/label-text.js"),
  ]);
  printTable(
    tokens.map(({ id, name, role, groups, labels, expiresAt }) => ({
      id,
      name,
      role,
      groups: groups.join(","),
      labels: formatLabels(labels),
      expires: expiresAt,
    })),
  );
}
