import type { Command } from "commander";
import type { WatchEvent } from "../client/watching.js";
import { messageOf } from "../errors.js";
import { addConnectionOptions, type ConnectFlags, connect } from "./connect.js";
import { addFilterOptions, type FilterFlags, filtersFrom } from "./filters.js";
import { oneLine, print, printNote, printWarning } from "./output.js";
import { stopSignal } from "./stop-signal.js";

interface WatchFlags extends ConnectFlags, FilterFlags {
  since?: string;
  snapshot?: boolean;
  load?: boolean;
  json?: boolean;
}

export function addWatch(program: Command): void {
  const command = program
    .command("watch")
    .description("print agents as they come, change and go, until Ctrl+C")
    .option("--snapshot", "start with the agents that are there now")
    .option("--since <cursor>", "go on after this event's cursor, or this revision")
    .option("--load", "also the load that instances report")
    .option("--json", "print a line of JSON for each event");
  addFilterOptions(addConnectionOptions(command)).action(async (flags: WatchFlags) => {
    const { since, snapshot, load } = flags;
    const client = await connect(flags);
    const stop = new AbortController();
    stopSignal().then(() => stop.abort());

    let isConnected: boolean | undefined;
    const onOutage = (error: unknown) => {
      if (isConnected !== false) printWarning(`${messageOf(error)} Trying again.`);
      isConnected = false;
    };
    for await (const event of client.watch({
      ...filtersFrom(flags),
      since,
      snapshot,
      load,
      signal: stop.signal,
      onOutage,
    })) {
      if (event.type !== "progress") print(flags.json ? JSON.stringify(event) : oneLine(lineOf(event)));
      else if (!isConnected) printNote(`Watching ${client.url} from ${event.cursor}.`);
      isConnected ||= event.type === "progress";
    }
  });
}

function lineOf(event: Exclude<WatchEvent, { type: "progress" }>): string {
  switch (event.type) {
    case "put": {
      const { description, health } = event.agent;
      return `put ${event.id} ${description.name} ${description.accessAddress ?? "-"} ${health.status} ${health.reason ?? ""}`.trimEnd();
    }
    case "remove":
      return `remove ${event.id}`;
    case "load":
      return `load ${event.id} ${event.load}`;
    case "reset":
      return "reset";
  }
}
