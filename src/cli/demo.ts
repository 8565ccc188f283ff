import type { Command } from "commander";
import { DEFAULT_HOST, DEFAULT_PORT } from "../network/defaults.js";
import { wholeNumber } from "./arguments.js";
import { print, printNote } from "./output.js";
import { stopSignal } from "./stop-signal.js";

export function addDemo(program: Command): void {
  program
    .command("demo")
    .description("try a registry with a few campus agents")
    .option(
      "--port <number>",
      "the registry's port; a free one is used if it is taken",
      wholeNumber(0, 65535),
      DEFAULT_PORT,
    )
    .action(async ({ port }: { port: number }) => {
      const [{ startCampus }, { tour }] = await Promise.all([
        import("../demo/campus.js"),
        import("../demo/tour.js"),
      ]);
      const campus = await startCampus({ host: DEFAULT_HOST, port }).catch((error) => {
        if (!isPortTaken(error)) throw error;
        printNote(`Port ${port} is taken, so the demo uses a free one.`);
        return startCampus({ host: DEFAULT_HOST, port: 0 });
      });
      const stopped = stopSignal();
      try {
        for await (const paragraph of tour(campus.url)) print(`${paragraph}\n`);
        print("Press Ctrl+C to stop. Nothing is saved.");
        await stopped;
      } finally {
        await campus.close();
      }
    });
}

function isPortTaken(error: unknown): boolean {
  return (
    error instanceof Error && (("code" in error && error.code === "EADDRINUSE") || isPortTaken(error.cause))
  );
}
