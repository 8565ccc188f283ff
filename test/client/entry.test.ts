import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { startAgent } from "../support/a2a-agents.js";

const hooks = `
  import { writeSync } from "node:fs";
  export function load(url, context, next) {
    writeSync(1, url + "\\n");
    return next(url, context);
  }`;

/** The URLs of the modules that a program loads, with the built package as its `huangye`. */
async function modulesLoadedBy(program) {
  const source = `
    import { register } from "node:module";
    register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(hooks)}`)});
    const { Huangye } = await import("huangye");
    ${program}`;
  const cwd = fileURLToPath(new URL("../..", import.meta.url));
  return (await promisify(execFile)(process.execPath, ["--input-type=module", "-e", source], { cwd })).stdout;
}

it("loads no database, model or HTTP server, and the A2A SDK only to call", async () => {
  const { card } = await startAgent();
  const pages = `new Huangye({ registry: false, presets: [${JSON.stringify(card)}] })`;
  const searching = await modulesLoadedBy(`await ${pages}.search("weather forecast")`);
  const asking = await modulesLoadedBy(`await ${pages}.ask("weather forecast")`);
  expect(searching).toContain("dist/client/huangye.js");
  expect(searching).not.toContain("@a2a-js");
  expect(asking).toContain("@a2a-js/sdk/dist/client");
  expect(asking).not.toMatch(
    /dist\/(server|storage)\/|node_modules\/.*(sqlite|kysely|hono|express|pino|onnx)/,
  );
});
