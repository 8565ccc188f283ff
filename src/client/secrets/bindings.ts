import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { parseDocument } from "yaml";
import { z } from "zod";
import { agentCodeOf } from "../../description/identity-code.js";
import { HuangyeError, messageOf, pointerTo } from "../../errors.js";
import type { Agent } from "../../registry/agent.js";
import { isOriginPattern } from "./origin-pattern.js";

/** It is told nothing that a publisher or a handle could choose. */
type SecretFunction = () => string | undefined | Promise<string | undefined>;

const Source = z.union(
  [
    z.string(),
    z.strictObject({ env: z.string() }),
    z.strictObject({ file: z.string() }),
    z.custom<SecretFunction>((value) => typeof value === "function"),
  ],
  "must be text, { env }, { file } or a function",
);
/** The value itself, an environment variable, a file or a function. It is read for each call. */
export type SecretSource = z.infer<typeof Source>;

const Origin = z.string().refine(isOriginPattern, "must be an origin, such as https://*.example.com:8443");

const Binding = z.strictObject({
  owner: z.string(),
  /** The agent's exact name, or its identity code with or without the instance. */
  agent: z.string(),
  /** Where the secrets may go. */
  origin: z.union([Origin, z.array(Origin)]),
  /** For the authentication that the agent declares. */
  secret: Source.optional(),
  /** For the placeholders in its address and its headers, by name. */
  values: z.record(z.string(), Source).optional(),
});
/** The caller's word on which agent, at which origin, gets which secrets. */
export type SecretBinding = z.infer<typeof Binding>;

/** The bindings, or the path of a YAML or JSON file that lists them, or such a list as text. */
export type SecretsOption = readonly SecretBinding[] | string;

export function loadBindings(option: SecretsOption = process.env.HUANGYE_SECRETS || []): SecretBinding[] {
  if (typeof option !== "string") return checked(option);
  if (option.trimStart().startsWith("[")) return checked(parseYaml(option));
  const beside = (source: SecretSource): SecretSource =>
    typeof source === "object" && "file" in source ? { file: resolve(dirname(option), source.file) } : source;
  return checked(parseYaml(readList(option))).map(({ secret, values = {}, ...binding }) => ({
    ...binding,
    secret: secret && beside(secret),
    values: Object.fromEntries(Object.entries(values).map(([name, source]) => [name, beside(source)])),
  }));
}

/** Anyone can take a name, and a preset any code, so the owner must agree too. */
export function isFor({ owner, agent: wanted }: SecretBinding, agent: Agent): boolean {
  if (owner !== agent.owner) return false;
  return (
    wanted === agent.description.name || [agent.id, agentCodeOf(agent.id)].includes(wanted.toUpperCase())
  );
}

/** The value, or a sentence that says how to supply it. */
export async function readSource(source: SecretSource): Promise<{ value: string } | { fix: string }> {
  const or = (value: string | undefined, fix: string) => (value ? { value } : { fix });
  if (typeof source === "string") return or(source, "Its value is empty: give one.");
  if ("env" in source) return or(process.env[source.env], `Set the environment variable ${source.env}.`);
  try {
    if (typeof source === "function") return or(await source(), "Its function must return a value.");
    // An editor or `echo` ends the file with a line break.
    return or((await readFile(source.file, "utf8")).trim(), `Put it in the file ${source.file}.`);
  } catch (error) {
    return { fix: `Its source failed: ${messageOf(error)}.` };
  }
}

function readList(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch (error) {
    throw unusable(`their file cannot be read (${(error as NodeJS.ErrnoException).code})`);
  }
}

/** The parser's own message would quote the line, which may hold a secret. */
function parseYaml(text: string): unknown {
  const document = parseDocument(text, { logLevel: "error" });
  const [error] = document.errors;
  if (error) throw unusable(`line ${error.linePos?.[0].line} is no valid YAML`);
  return document.toJS() ?? [];
}

function checked(list: unknown): SecretBinding[] {
  const { data, error } = z.array(Binding).safeParse(list);
  if (data) return data;
  throw unusable(error.issues.map(({ path, message }) => `${pointerTo(path)} ${message}`.trim()).join("; "));
}

function unusable(reason: string): HuangyeError {
  return new HuangyeError("invalid_request", `The secrets cannot be used: ${reason}.`);
}
