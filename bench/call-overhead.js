// What `call` adds to a plain HTTP request. Run `npm run build`, then `node bench/call-overhead.js`.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { Huangye } from "huangye";
import { serve } from "huangye/server";
import { request } from "undici";

const WARM_UP = 3000;
const ROUNDS = 5000;

const schemaWith = (property) => ({ type: "object", required: ["url"], properties: { url: property } });
const schemas = {
  plain: schemaWith({ type: "string" }),
  format: schemaWith({ type: "string", format: "uri" }),
};
const input = { url: "https://files.example/report.csv" };

const registry = await serve({ data: ":memory:", model: "none", port: 0, logLevel: "silent", probes: false });
const pages = new Huangye({ url: registry.localUrl, token: registry.adminToken });

async function startInstance() {
  const server = createServer(async (incoming, response) => {
    response.setHeader("content-type", "application/json").end(JSON.stringify(await json(incoming)));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const capabilities = Object.entries(schemas).map(([name, schema]) => ({
    name,
    inputSchema: schema,
    outputSchema: schema,
  }));
  await pages.register({
    apiVersion: "mcp.io/v1alpha1",
    kind: "Agent",
    metadata: { name: "echo", version: "1.0.0" },
    spec: { capabilities, endpoints: [{ protocol: "http", url }] },
  });
  return url;
}

const [url] = [await startInstance(), await startInstance(), await startInstance()];
const post = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(input) };
const ways = {
  "undici.request": async () => (await request(url, post)).body.json(),
  fetch: async () => (await fetch(url, post)).json(),
  call: () => pages.call("plain", input),
  "call, schemas with a format": () => pages.call("format", input),
};

// The ways take turns, so that a busy machine slows them all alike.
const times = Object.fromEntries(Object.keys(ways).map((name) => [name, []]));
for (let round = -WARM_UP; round < ROUNDS; round++) {
  for (const [name, way] of Object.entries(ways)) {
    const start = performance.now();
    await way();
    if (round >= 0) times[name].push(performance.now() - start);
  }
}
for (const [name, all] of Object.entries(times)) {
  const at = (share) => all.sort((a, b) => a - b)[Math.floor(all.length * share)].toFixed(3);
  console.log(`${name}: median ${at(0.5)} ms, 99th percentile ${at(0.99)} ms`);
}
await pages.close();
await registry.close();
