import { setImmediate as nextTurn } from "node:timers/promises";
import fc from "fast-check";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { leaseTermsOf } from "../../src/registry/lease-terms.js";
import { openService } from "../../src/server/index.js";
import { card, codeOf, namesOf } from "../support/cards.js";
import { scratchFolder } from "../support/files.js";

beforeEach(() => vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] }));
afterEach(() => vi.useRealTimers());

async function open(data = ":memory:") {
  const service = await openService({ data, model: "none" });
  return {
    service,
    register: (name, ttl, options = {}) =>
      service.call("registerAgent", { document: card(name, { agentId: codeOf(name) }), ttl, ...options }),
    beat: (name) =>
      service.call("heartbeat", { id: codeOf(name) }).then(
        () => true,
        () => false,
      ),
    names: async () => namesOf((await service.call("listAgents", { include: "all" })).agents),
    async pass(seconds) {
      vi.advanceTimersByTime(seconds * 1000);
      await service.registry.log.write(() => {});
    },
  };
}

describe("a lease", () => {
  it("holds exactly until its ttl has passed since the last sign of life", async () => {
    const name = fc.constantFrom("a", "b");
    const step = fc.oneof(
      fc.record({ register: name, ttl: fc.constantFrom(2, 5, undefined) }),
      fc.record({ beat: name }),
      fc.record({ wait: fc.integer({ min: 1, max: 4 }) }),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(step, { maxLength: 25 }), async (steps) => {
        const { service, register, beat, names, pass } = await open();
        const alive = new Map();
        for (const step of steps) {
          if (step.register) {
            await register(step.register, step.ttl);
            alive.set(step.register, { ttl: step.ttl ?? Infinity, silent: 0 });
          } else if (step.beat) {
            expect(await beat(step.beat)).toBe(alive.has(step.beat));
            if (alive.has(step.beat)) alive.get(step.beat).silent = 0;
          } else {
            await pass(step.wait);
            for (const [name, lease] of alive) {
              lease.silent += step.wait;
              if (lease.silent >= lease.ttl) alive.delete(name);
            }
          }
          expect(await names()).toEqual([...alive.keys()]);
        }
        await service.close();
      }),
      { numRuns: 80 },
    );
  });

  it("is renewed without a change, and shows the load that was reported", async () => {
    const { service, register } = await open();
    await register("a", 30);
    const { revision } = await service.call("getStatus", {});
    expect(await service.call("heartbeat", { id: codeOf("a"), load: 0.75 })).toEqual({ ttl: 30 });
    expect(await service.call("listAgents", {})).toMatchObject({ revision, agents: [{ load: 0.75 }] });
    expect(await service.call("getAgent", { id: codeOf("a") })).toMatchObject({ load: 0.75 });
    expect((await service.call("search", { text: "a" })).results).toMatchObject([
      { instances: [{ load: 0.75 }] },
    ]);
  });

  it("is saved by a heartbeat that comes before its expiry is decided, and by none after", async () => {
    const { register, beat, names, pass } = await open();
    await register("a", 2);
    vi.advanceTimersByTime(2000);
    expect(await beat("a")).toBe(true);
    await pass(0);
    expect(await names()).toEqual(["a"]);
    await pass(2);
    expect(await beat("a")).toBe(false);
  });

  it("gets one more period when the registry itself stood still", async () => {
    const { register, names, pass } = await open();
    await register("a", 2);
    const clock = vi.spyOn(performance, "now").mockReturnValue(performance.now() + 60_000);
    await pass(2);
    expect(await names()).toEqual(["a"]);
    clock.mockReturnValue(performance.now() + 60_000);
    await pass(2);
    expect(await names()).toEqual([]);
  });

  it("gets one full period after a restart, and stays gone once it has lapsed", async () => {
    const data = scratchFolder();
    const first = await open(data);
    await Promise.all([first.register("lives", 3), first.register("dies", 3)]);
    await first.pass(2);
    await first.service.close();
    vi.advanceTimersByTime(10_000);

    const second = await open(data);
    await second.pass(2.9);
    expect(await second.names()).toEqual(["lives", "dies"]);
    await second.beat("lives");
    await second.pass(0.1);
    await second.service.close();

    const third = await open(data);
    expect(await third.names()).toEqual(["lives"]);
    await third.service.close();
  });

  it("expires once the database is back, unless it was renewed meanwhile", async () => {
    const { service, register, beat, names, pass } = await open();
    await Promise.all([register("a", 5), register("b", 5)]);
    vi.spyOn(service.registry.documents, "commit").mockRejectedValueOnce(new Error("disk is full"));
    vi.advanceTimersByTime(5000);
    await nextTurn();
    await nextTurn();
    expect(await names()).toEqual(["a", "b"]);
    expect(await beat("a")).toBe(true);
    await pass(1);
    expect(await names()).toEqual(["a"]);
  });

  it("passes a restriction on to the instances that follow", async () => {
    const { service } = await open();
    const start = (instance) =>
      service.call("registerAgent", { document: card("payroll"), instance, ttl: 30 });
    const { agent } = await start("old");
    await service.call("updateAgent", { id: agent.id, weight: 0, groups: ["hr"] });
    expect((await start("new")).agent).toMatchObject({ weight: 100, groups: ["hr"] });
  });

  it("leaves an instance's settings for when it comes back", async () => {
    const { service, register, pass } = await open();
    await register("a", 2);
    await service.call("updateAgent", { id: codeOf("a"), weight: 0, groups: ["hr"] });
    await pass(2);
    expect(await register("a", 2)).toMatchObject({ created: true, agent: { weight: 0, groups: ["hr"] } });
  });
});

it.each([
  [undefined, { ttl: 90, interval: 30 }],
  [{ heartbeatInterval: 2 }, { ttl: 6, interval: 2 }],
  [{ deregisterAfter: 12 }, { ttl: 12, interval: 4 }],
  [
    { heartbeatInterval: 30, deregisterAfter: 20 },
    { ttl: 20, interval: 10 },
  ],
  [{ heartbeatInterval: 0.1 }, { ttl: 1, interval: 0.1 }],
])("a document with %j asks for %j", (discovery, terms) => {
  expect(leaseTermsOf(discovery)).toEqual(terms);
});
