import fc from "fast-check";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import {
  answeringWith,
  caller,
  errorOf,
  hangingUp,
  neverAnswering,
  startHttpAgent,
  startMarket,
} from "../support/callees.js";
import { codeOf, manifest } from "../support/cards.js";
import { soon } from "../support/soon.js";

const idempotent = { capability: { idempotent: true } };
const first = { prefer: { order: "first" } };

/** Two instances, of which `first` prefers the one that behaves as given. */
async function setUp(answer, spec = {}) {
  const market = await startMarket();
  const [odd, sound] = [await startHttpAgent(answer), await startHttpAgent(() => "sound")];
  const { id } = await market.offer(odd, { ...spec, labels: first.prefer });
  await market.offer(sound, spec);
  return { ...market, id, odd, sound, pages: market.client() };
}

describe("failover", () => {
  it("passes over an instance that refuses the connection", async () => {
    const { pages, odd } = await setUp();
    await odd.close();
    expect(await pages.call("work", {}, first)).toBe("sound");
  });

  it.each([
    ["hangs up", hangingUp],
    ["answers 503", answeringWith(503)],
    ["answers 429", answeringWith(429)],
    ["never answers", neverAnswering],
  ])("goes on from an instance that %s only if the call is idempotent", async (_, answer) => {
    const { pages, sound } = await setUp(answer, idempotent);
    const options = { ...first, attemptTimeout: 1000 };
    const error = await errorOf(pages.call("work", {}, { ...options, idempotent: false }));
    expect([error.mayHaveArrived, sound.inputs]).toEqual([true, []]);
    expect(await pages.call("work", {}, options)).toBe("sound");
  });

  it("takes a refusal for the answer of all", async () => {
    const { pages, sound } = await setUp(answeringWith(422), idempotent);
    await expect(pages.call("work", {}, first)).rejects.toMatchObject({ code: "agent_refused" });
    expect(sound.inputs).toEqual([]);
  });

  it("hedges past a stuck instance by default, and lets go of it", async () => {
    const closed = vi.fn();
    const { pages } = await setUp((_, response) => void response.on("close", closed), idempotent);
    expect(await pages.call("work", {}, first)).toBe("sound");
    await soon(() => closed.mock.calls).toHaveLength(1);
  });

  it("does not cut off a slow instance for a hedge that fails", async () => {
    const { offer, client } = await startMarket();
    const broken = await startHttpAgent(answeringWith(500));
    const slow = await startHttpAgent(() =>
      vi.waitUntil(() => broken.inputs.length, 20_000).then(() => "slow"),
    );
    await offer(slow, { ...idempotent, labels: first.prefer });
    await offer(broken, idempotent);
    expect(await client().call("work", {}, { ...first, hedgeAfter: 20 })).toBe("slow");
  });

  it("tries a lone instance again after a broken connection", async () => {
    const { offer, client } = await startMarket();
    const agent = await startHttpAgent((input, response) =>
      agent.inputs.length > 1 ? "ok" : hangingUp(input, response),
    );
    await offer(agent, idempotent);
    expect(await client().call("work")).toBe("ok");
  });

  it("finds a successor that came during the call, but no stranger", async () => {
    const { offer, client, bob } = await startMarket();
    const [successor, stranger] = [await startHttpAgent(() => "new"), await startHttpAgent()];
    const pages = client();
    const leaving = await startHttpAgent(async (input, response) => {
      await bob.register(manifest("worker", { url: stranger.url, ...idempotent }));
      await offer(successor, idempotent);
      await soon(() => pages.lookup({ capability: "work" })).toHaveLength(3);
      answeringWith(503)(input, response);
    });
    await offer(leaving, idempotent);
    expect([await pages.call("work", {}, { hedgeAfter: false }), stranger.inputs]).toEqual(["new", []]);
  });

  it("sends no new call to an instance that drains", async () => {
    const { pages, alice, id, odd, sound } = await setUp();
    await alice.update(id, { weight: 0 });
    await sound.close();
    await expect(pages.call("work", {}, first)).rejects.toMatchObject({ code: "agent_unreachable" });
    await expect(pages.call("work", {}, { id })).rejects.toThrow("is draining");
    expect(odd.inputs).toEqual([]);
  });

  it("ends at the timeout, and at the caller's signal", async () => {
    const { pages, id } = await setUp(neverAnswering);
    await expect(pages.call("work", {}, { id, timeout: 50 })).rejects.toThrow("did not finish within 0.05 s");
    const signal = AbortSignal.timeout(50);
    await expect(pages.call("work", {}, { id, signal })).rejects.toMatchObject({ name: "TimeoutError" });
    await expect(pages.call("work", {}, { id, timeout: -1 })).rejects.toMatchObject({
      code: "invalid_request",
    });
  });
});

describe("the circuit breaker", () => {
  it("opens after five faults, says so, and closes after a trial that succeeds", async () => {
    let answer = answeringWith(500);
    const { pages, id, odd } = await setUp((...request) => answer(...request));
    for (let call = 0; call < 5; call++) await errorOf(pages.call("work", {}, { id }));
    await expect(pages.call("work", {}, { id })).rejects.toMatchObject({ code: "circuit_open" });
    expect(await pages.call("work", {}, first)).toBe("sound");
    expect(odd.inputs).toHaveLength(5);

    answer = () => "mended";
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 31_000 });
    onTestFinished(() => vi.useRealTimers());
    expect(await pages.call("work", {}, first)).toBe("mended");
  });

  it("opens for a stuck instance that hedges keep outrunning", async () => {
    const { pages, id } = await setUp(neverAnswering, idempotent);
    for (let call = 0; call < 6; call++) await pages.call("work", {}, { ...first, hedgeAfter: 20 });
    await expect(pages.call("work", {}, { id })).rejects.toMatchObject({ code: "circuit_open" });
  });

  it.each([400, 429])("stays closed for the status %i", async (status) => {
    const { pages, id, odd } = await setUp(answeringWith(status));
    for (let call = 0; call < 8; call++) await errorOf(pages.call("work", {}, { id }));
    expect(odd.inputs).toHaveLength(8);
  });
});

it("delivers a call that is not idempotent at most once, and an idempotent one to whoever works", async () => {
  const ways = {
    works: () => "done",
    hangsUp: hangingUp,
    breaksOff: (_, response) => void response.writeHead(200).write("{", () => response.destroy()),
    fails: answeringWith(503),
    isBusy: answeringWith(429),
    isStuck: neverAnswering,
    isDown: undefined,
  };
  const instance = fc.record({ way: fc.constantFrom(...Object.keys(ways)), declares: fc.boolean() });
  const property = fc.asyncProperty(fc.array(instance, { minLength: 1, maxLength: 4 }), async (instances) => {
    const agents = await Promise.all(instances.map(({ way }) => startHttpAgent(ways[way])));
    await Promise.all(agents.filter((_, at) => instances[at].way === "isDown").map(({ close }) => close()));
    const presets = agents.map(({ url }, at) =>
      manifest("worker", {
        id: codeOf("worker", at + 1),
        url,
        capability: { idempotent: instances[at].declares },
      }),
    );
    const pages = caller({ registry: false, presets });
    const call = (name, idempotent) =>
      pages
        .call("work", { name }, { idempotent, hedgeAfter: 20, attemptTimeout: 1000 })
        .catch((error) => error);
    const gotten = (name) =>
      agents.flatMap(({ inputs }, at) =>
        inputs.filter((input) => input.name === name).map(() => instances[at]),
      );
    const [once, , again] = await Promise.all([call("once", false), call("declared"), call("again", true)]);

    expect(gotten("once").length).toBeLessThanOrEqual(once.mayHaveArrived === false ? 0 : 1);
    expect(gotten("declared").length <= 1 || gotten("declared").every(({ declares }) => declares)).toBe(true);
    expect(again === "done").toBe(instances.some(({ way }) => way === "works"));
  });
  await fc.assert(property, { seed: 185, numRuns: 30 });
});
