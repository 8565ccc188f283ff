import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { Pool } from "undici";
import { expect, it, onTestFinished } from "vitest";
import { RegistryClient } from "../../src/client/registry-client.js";
import { card, codeOf } from "../support/cards.js";
import { scratchFolder } from "../support/files.js";
import { serveProcess } from "../support/serve-process.js";
import { soon } from "../support/soon.js";

const TIMEOUT = 180_000;

it("10,000 leased agents outlive a registry that is away for longer than their leases", {
  timeout: TIMEOUT,
}, async () => {
  const [data, ttl] = [scratchFolder(), 12];
  const first = await serveProcess(["--data", data]);
  const pool = new Pool(first.url, { connections: 8, pipelining: 16 });
  const live = [];
  const statuses = new Set();
  let beating = true;
  const beats = (async () => {
    const headers = { authorization: `Bearer ${first.env.HUANGYE_ADMIN_TOKEN}` };
    const beat = async (id) => {
      const options = {
        method: "PUT",
        path: `/v1/agents/${id}/heartbeat`,
        headers,
        idempotent: true,
        blocking: false,
      };
      const { statusCode, body } = await pool.request(options);
      statuses.add(statusCode);
      await body.dump();
    };
    while (beating) await Promise.allSettled([sleep(2000), ...live.map(beat)]);
  })();
  onTestFinished(async () => {
    beating = false;
    await pool.destroy();
    await beats;
  });

  const register = async (prefix, length) => {
    const documents = Array.from({ length }, (_, at) => card(`${prefix} ${at}`));
    return (await first.admin.request("registerAgents", { documents, ttl })).results.map(
      ({ agent }) => agent.id,
    );
  };
  for (let batch = 0; batch < 10; batch++) live.push(...(await register(`live${batch}`, 1000)));
  await register("silent", 50);
  await first.kill();
  await sleep(ttl * 1000);

  const { admin } = await serveProcess(["--data", data, "--port", new URL(first.url).port]);
  expect(await admin.list({ name: "silent" })).toHaveLength(50);
  // Once the silent ones have lapsed, every other lease would have too.
  await soon(() => admin.list({ name: "silent" })).toEqual([]);
  expect((await admin.list()).map(({ id }) => id)).toEqual(live);
  expect(statuses).toEqual(new Set([200]));
});

it("1,000 watchers that are cut off at random each end with exactly the registry's state", {
  timeout: TIMEOUT,
}, async () => {
  const data = scratchFolder();
  let server = await serveProcess(["--data", data]);
  const token = (await server.admin.request("createToken", { name: "watchers", role: "reader" })).token;
  const stops = [];
  onTestFinished(() => stops.forEach((stop) => void stop.abort()));

  const filters = [{}, { labels: "zone=a" }, { labels: "zone!=a" }, { tag: "even" }];
  const watchers = Array.from({ length: 1000 }, (_, at) => {
    const watcher = {
      filter: at % filters.length,
      agents: new Map(),
      connections: 0,
      disorders: 0,
      cut: () => {},
    };
    const cuttable = (url, init) => {
      const connection = new AbortController();
      watcher.cut = () => connection.abort();
      init.signal.addEventListener("abort", watcher.cut);
      watcher.connections++;
      return fetch(url, { ...init, signal: connection.signal });
    };
    const stop = stops[stops.push(new AbortController()) - 1];
    const client = new RegistryClient({ url: server.url, token, fetch: cuttable });
    (async () => {
      let last = -1;
      for await (const event of client.watch({
        ...filters[watcher.filter],
        since: "0",
        signal: stop.signal,
      })) {
        if (event.type === "progress") continue;
        if (event.revision <= last) watcher.disorders++;
        last = event.revision;
        if (event.type === "put") watcher.agents.set(event.id, event.revision);
        else watcher.agents.delete(event.id);
      }
    })();
    return watcher;
  });

  const step = fc.record({
    serial: fc.nat(19),
    action: fc.constantFrom("a", "b", "a", "b", "hide", "remove"),
    cuts: fc.array(fc.noBias(fc.nat(999)), { minLength: 25, maxLength: 25 }),
  });
  for (const [at, { serial, action, cuts }] of fc.sample(step, 120).entries()) {
    const agentId = codeOf(serial);
    const fields = {
      agentId,
      version: `1.0.${at}`,
      discoverable: action !== "hide",
      skill: { tags: [at % 2 ? "odd" : "even"] },
    };
    if (action === "remove") await server.admin.deregister(agentId).catch(() => {});
    else await server.admin.register(card(`agent ${serial}`, fields), { labels: { zone: action } });
    for (const cut of cuts) watchers[cut].cut();
    await sleep(30);
    if (at !== 60) continue;
    await server.kill();
    server = await serveProcess(["--data", data, "--port", new URL(server.url).port]);
  }

  const stateOf = (entries) => JSON.stringify([...entries].sort());
  const lists = await Promise.all(filters.map((filter) => server.admin.list(filter)));
  const truths = lists.map((agents) => stateOf(agents.map(({ id, revision }) => [id, revision])));
  expect(new Set(truths).size).toBe(filters.length);
  await expect
    .poll(() => watchers.filter(({ filter, agents }) => stateOf(agents) !== truths[filter]).length, {
      timeout: 90_000,
    })
    .toBe(0);
  expect(watchers.filter(({ disorders }) => disorders > 0)).toEqual([]);
  expect(watchers.reduce((sum, { connections }) => sum + connections, 0)).toBeGreaterThan(2000);
});
