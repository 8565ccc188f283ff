// Times a real `huangye serve` through each interface: node bench/registry.js [AGENTS]
import assert from "node:assert";
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Huangye } from "huangye";
import { Pool } from "undici";
import { agentOf, capabilityOf, idOf, requests } from "./agents.js";
import { cli, env, scratch, startServer } from "./processes.js";

const size = Number(process.argv[2] ?? 10_000);
const CONNECTIONS = 32;
const SECONDS = 3;

const report = (what, value, unit) =>
  console.log(`${what.padEnd(52)} ${Number(value.toPrecision(3))} ${unit}`);
const anySerial = () => Math.floor(Math.random() * size);

/** The median and the worst of some runs. A run that returns a number has timed itself. */
async function time(what, runs, run) {
  const times = [];
  for (let at = 0; at < runs; at++) {
    const started = performance.now();
    const own = await run(at);
    times.push(typeof own === "number" ? own : performance.now() - started);
  }
  times.sort((a, b) => a - b);
  report(what, times[runs >> 1], `ms (worst of ${runs}: ${times.at(-1).toPrecision(3)})`);
}

async function load(client) {
  const started = performance.now();
  for (let first = 0; first < size; first += 1000) {
    const documents = Array.from({ length: Math.min(1000, size - first) }, (_, at) => agentOf(first + at));
    const { results } = await client.request("registerAgents", { documents, ttl: 3600 });
    assert(results.every(({ created }) => created));
  }
  report(`Load ${size} agents in batches`, (performance.now() - started) / 1000, "s");
}

async function throughput(url, token) {
  const pool = new Pool(url, { connections: CONNECTIONS });
  let version = 0;
  const operations = {
    "Get by id": () => ["GET", `/v1/agents/${idOf(anySerial())}`],
    "Look up by capability, 10 results": () => ["GET", `/v1/agents?capability=${capabilityOf(anySerial())}`],
    "The same, as manifests from /agents": () => ["GET", `/agents?capability=${capabilityOf(anySerial())}`],
    "Search, top 10": () => ["POST", "/v1/search", { text: requests[version++ % requests.length] }],
    Heartbeat: () => ["PUT", `/v1/agents/${idOf(anySerial())}/heartbeat`, { load: Math.random() }],
    "Register a changed document": () => [
      "POST",
      "/v1/agents?ttl=3600",
      agentOf(anySerial(), `2.0.${version++}`),
    ],
  };
  for (const [what, next] of Object.entries(operations)) {
    let done = 0;
    const until = performance.now() + SECONDS * 1000;
    const connection = async () => {
      for (; performance.now() < until; done++) {
        const [method, path, body] = next();
        const reply = await pool.request({
          method,
          path,
          body: JSON.stringify(body),
          headers: { authorization: `Bearer ${token}` },
        });
        assert.equal(reply.statusCode, 200);
        await reply.body.dump();
      }
    };
    await Promise.all(Array.from({ length: CONNECTIONS }, connection));
    report(what, done / SECONDS, "a second");
  }
  await pool.close();
}

async function liveness(pages) {
  const events = pages.watch({ name: "watched" });
  const next = async (type) => {
    while ((await events.next()).value.type !== type);
  };
  await next("progress");
  const watched = (version) => ({ ...agentOf(size, `1.0.${version}`), name: "watched" });
  await time("One write until a watcher has it", 200, (at) =>
    Promise.all([next("put"), pages.register(watched(at))]),
  );
  await time("A lease's deadline until a watcher has its end", 5, async (at) => {
    const deadline = performance.now() + 1000;
    await pages.register(watched(at), { ttl: 1 });
    await next("remove");
    return performance.now() - deadline;
  });
  await events.return();
  await pages.lookup({ capability: capabilityOf(0) });
  await time("Library: a repeated look-up", 1000, () => pages.lookup({ capability: capabilityOf(0) }));
  await time("Library: search", 200, (at) => pages.search(requests[at]));
  await pages.close();
}

async function commands(url) {
  const card = join(scratch, "card.json");
  writeFileSync(card, JSON.stringify(agentOf(0)));
  const node = (...args) =>
    execFileSync(process.execPath, args, { env: { ...env, HUANGYE_URL: url }, stdio: "pipe" });
  await time("Bare Node's start", 5, () => node("-e", ""));
  await time("huangye --help", 5, () => node(cli, "--help"));
  await time("huangye validate", 5, () => node(cli, "validate", card));
  await time("huangye search", 5, (at) => node(cli, "search", requests[at]));
}

async function cardsFolder() {
  const [folder, files] = [join(scratch, "cards"), Math.min(size, 10_000)];
  mkdirSync(folder);
  const write = (serial, fields) =>
    writeFileSync(join(folder, `${serial}.json`), JSON.stringify({ ...agentOf(serial), ...fields }));
  for (let serial = 0; serial < files; serial++) write(serial);
  const { admin, kill } = await startServer("--data", join(scratch, "cards-data"), "--cards", folder);
  await time(`One of ${files} cards edited, until searchable`, 10, async (at) => {
    write(at, { name: `Edited ${at}` });
    while ((await admin.search(`Edited ${at}`, { minConfidence: 1 })).length === 0) await sleep(5);
  });
  await kill();
}

const first = await startServer();
const { token } = await first.admin.request("createToken", { name: "bench", role: "publisher" });
await load(new Huangye({ url: first.url, token }));
await first.kill();

const server = await startServer();
report("Ready after kill -9", server.readyMs / 1000, "s");
report("Resident memory", server.megabytes(), "MB");
await throughput(server.url, token);
await liveness(new Huangye({ url: server.url, token }));
await commands(server.url);
await server.kill();
await cardsFolder();
