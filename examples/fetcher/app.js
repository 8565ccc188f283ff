// An agent that calls another. It knows the capability that it needs, and not who has it or where.
import { fileURLToPath } from "node:url";
import { Huangye, serveCapabilities } from "huangye";

const manifest = fileURLToPath(new URL("agent-manifest.yaml", import.meta.url));
const table = new URL("../data/study-rooms.csv", import.meta.url);
const pages = new Huangye();

const handlers = {
  "fetch-and-process": async () => ({ result: await pages.call("summarize-csv", { csv_url: table.href }) }),
};

const agent = await serveCapabilities(manifest, handlers, { port: 0 });
console.error(`task-fetcher listens on ${agent.address}.`);
