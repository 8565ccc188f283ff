import { type Command, InvalidArgumentError, Option } from "commander";
import { messageOf } from "../errors.js";
import { type Limits, limitTable } from "../limits.js";
import { DEFAULT_HOST, DEFAULT_PORT } from "../network/defaults.js";
import { defaultProbeSettings, type ProbeSettings } from "../registry/health/settings.js";
import type { ServeOptions } from "../server/index.js";
import { webAddress, wholeNumber } from "./arguments.js";
import { type ModelFlags, modelFrom, modelOptions } from "./model-options.js";
import { oneLine, printNote, printWarning } from "./output.js";
import { stopSignal } from "./stop-signal.js";

type ServeFlags = Partial<ServeOptions> & Record<string, unknown>;

const kebabCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

const limitOptions = Object.entries(limitTable).map(([name, limit]) => ({
  name: name as keyof Limits,
  option: new Option(`--max-${kebabCase(name)} <n>`, limit.unit)
    .default(limit.default)
    .argParser(wholeNumber(1))
    .helpGroup("Limits:"),
}));

const probeOptions = Object.entries({
  interval: "seconds between an instance's checks",
  timeout: "seconds that a check may take",
  grace: "seconds in which a new instance may still be starting",
  concurrency: "checks at a time",
}).map(([name, meaning]) => ({
  name,
  option: new Option(`--probe-${name} <n>`, meaning)
    .default(defaultProbeSettings[name as keyof ProbeSettings])
    .argParser(wholeNumber(name === "grace" ? 0 : 1, 86_400))
    .helpGroup("Health checks:"),
}));

const options = [
  new Option("--host <host>", "where it listens").default(DEFAULT_HOST),
  new Option("--port <port>", "0 takes a free one").default(DEFAULT_PORT).argParser(wholeNumber(0, 65_535)),
  new Option("--url <url>", "the address that others reach it by").argParser(webAddress),
  new Option("--data <dir>", "for the database and admin.token (default: the user's data folder)"),
  new Option("--cards <dir>", "register the documents in a folder and follow its changes"),
  ...modelOptions(),
  new Option("--public", "anyone may read what is discoverable and unrestricted"),
  new Option("--open", "--public, and anyone may publish as one anonymous owner"),
  new Option("--cors <origin>", "let that origin's pages call the API (repeatable, or *)").argParser(origins),
  new Option("--no-probes", "never contact agents").helpGroup("Health checks:"),
  ...probeOptions.map(({ option }) => option),
  new Option("--log-level <level>").choices(["error", "warn", "info", "silent"]).default("info"),
  ...limitOptions.map(({ option }) => option),
];

export function addServe(program: Command): void {
  const command = program.command("serve").description("run a registry");
  for (const option of options) command.addOption(option.env(variableOf(option)));
  command.action(async (flags: ServeFlags) => {
    for (const option of options) readSwitch(command, option);
    await run({ ...flags, ...modelFrom(flags as ModelFlags, command) });
  });
}

function variableOf(option: Option): string {
  return `HUANGYE_${option.long?.slice(2).replaceAll("-", "_").toUpperCase()}`;
}

/** Commander turns a switch on whatever its variable says, so `HUANGYE_OPEN=false` would open the registry. */
function readSwitch(command: Command, option: Option): void {
  const name = option.attributeName();
  if (option.required || command.getOptionValueSource(name) !== "env") return;
  const value = process.env[variableOf(option)]?.trim() ?? "";
  if (/^(0|false|no|off|)$/i.test(value)) command.setOptionValue(name, Boolean(option.negate));
  else if (!/^(1|true|yes|on)$/i.test(value))
    command.error(`error: ${variableOf(option)} must be true or false.`);
}

function origins(text: string, previous: string[] = []): string[] {
  const listed = text.split(",").flatMap((origin) => origin.trim() || []);
  if (listed.includes("null")) throw new InvalidArgumentError("Any page can have the origin null.");
  return [...previous, ...listed.map((origin) => (origin === "*" ? origin : webAddress(origin)))];
}

async function run(flags: ServeFlags): Promise<void> {
  const stopped = stopSignal();
  const [{ serve, adminTokenFile }, { noteLocalServer, userDataFolder }, { downloadBar }] = await Promise.all(
    [import("../server/index.js"), import("./local-server.js"), import("./download-bar.js")],
  );
  const data = flags.data || userDataFolder();
  const adminToken = process.env.HUANGYE_ADMIN_TOKEN?.trim() || undefined;
  const valuesOf = (group: { name: string; option: Option }[]) =>
    Object.fromEntries(group.map(({ name, option }) => [name, flags[option.attributeName()]]));
  const bar = downloadBar();
  const server = await serve({
    ...flags,
    onDownload: bar.update,
    onModelNews: bar.stop,
    // An empty variable must not mean "every interface" or "this folder".
    host: flags.host || DEFAULT_HOST,
    cards: flags.cards || undefined,
    data,
    adminToken,
    limits: valuesOf(limitOptions),
    probes: flags.probes && valuesOf(probeOptions),
    logTo: { write: (line) => printNote(process.stderr.isTTY ? readable(line) : line.trimEnd()) },
  });
  const removeNote = await noteLocalServer({
    url: server.localUrl,
    token: server.localToken,
    pid: process.pid,
  }).catch((error: unknown) =>
    printWarning(`Commands on this machine will need --token: ${messageOf(error)}`),
  );

  printNote(`Huangye is listening on ${server.localUrl} (API: ${server.url}/docs)`);
  if (!adminToken) printNote(`The administrator's token is in ${adminTokenFile(data)}`);
  await stopped;
  bar.stop();
  await removeNote?.();
  await server.close();
}

/** A line of the JSON log, for a person at a terminal. */
function readable(line: string): string {
  const { level, msg, err } = JSON.parse(line) as { level: string; msg: string; err?: { stack: string } };
  return `${level === "info" ? "" : `${level}: `}${oneLine(msg)}${err ? `\n${err.stack}` : ""}`;
}
