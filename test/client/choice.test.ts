import fc from "fast-check";
import { expect, it } from "vitest";
import { inOrderOfChoice } from "../../src/client/balancing/choice.js";

const DRAWS = 4000;
const seeded = { seed: 185, numRuns: 25 };

function targetsOf(instances) {
  return instances.map(({ inFlight = 0, estimatedCost, ...state }, index) => ({
    index,
    inFlight,
    skillId: "work",
    agent: {
      weight: 100,
      labels: {},
      health: { status: "healthy" },
      description: { skills: [{ skillId: "work", estimatedCost }] },
      ...state,
    },
  }));
}

/** How often each instance comes first. */
function sharesOf(instances, prefer = undefined) {
  const numbers = fc.sample(fc.noBias(fc.nat(2 ** 30 - 1)), { seed: 1, numRuns: DRAWS * instances.length });
  const circumstances = {
    prefer,
    inFlight: ({ inFlight }) => inFlight,
    random: () => numbers.pop() / 2 ** 30,
  };
  const [targets, counts] = [targetsOf(instances), instances.map(() => 0)];
  for (let draw = 0; draw < DRAWS; draw++) counts[inOrderOfChoice(targets, circumstances)[0].index]++;
  return counts.map((count) => count / DRAWS);
}

const near = (shares) =>
  shares.map((share) => expect.toSatisfy((actual) => Math.abs(actual - share) < 0.025));

it("gives each instance the share of its weight", () => {
  const property = fc.property(
    fc.array(fc.integer({ min: 1, max: 200 }), { minLength: 2, maxLength: 5 }),
    (weights) => {
      const all = weights.reduce((sum, weight) => sum + weight);
      expect(sharesOf(weights.map((weight) => ({ weight })))).toEqual(
        near(weights.map((weight) => weight / all)),
      );
    },
  );
  fc.assert(property, seeded);
});

it("lists every instance once, and none that drains, whatever their state", () => {
  const instance = fc.record({
    weight: fc.constantFrom(0, 1, 100),
    load: fc.constantFrom(undefined, 0, 0.5, 1, 7),
    inFlight: fc.nat(50),
    estimatedCost: fc.constantFrom(undefined, { cpu: 1 }, { cpu: 2 }, { other: "x" }),
    labels: fc.constantFrom({}, { zone: "a" }),
  });
  const property = fc.property(fc.array(instance), (instances) => {
    const targets = targetsOf(instances);
    const order = inOrderOfChoice(targets, { prefer: { zone: "a" }, inFlight: ({ inFlight }) => inFlight });
    expect(order.toSorted((a, b) => a.index - b.index)).toEqual(
      targets.filter(({ agent }) => agent.weight > 0),
    );
  });
  fc.assert(property, { ...seeded, numRuns: 300 });
});

const local = { labels: { zone: "a" } };

it.each([
  ["spare capacity", [{ load: 0.75 }, { load: 0 }], [0.2, 0.8]],
  ["room", [{ load: 1 }, { load: 0.9 }], [0, 1]],
  ["weight where all are full", [{ load: 1 }, { load: 3 }], [0.5, 0.5]],
  ["calls in flight", [{ inFlight: 9 }, {}], [0.375, 0.625]],
  ["weight for an idle canary", [{ weight: 95, inFlight: 16 }, { weight: 5 }], [0.95, 0.05]],
  ["a passed check", [{ health: { status: "unknown" }, check: {} }, {}], [0, 1]],
  ["preferred labels", [local, {}], [1, 0]],
  ["room before labels", [{ ...local, load: 1 }, {}], [0, 1]],
  ["cost in a tie", [{ estimatedCost: { duration: "2m" } }, { estimatedCost: { duration: "30s" } }], [0, 1]],
  ["memory in a tie", [{ estimatedCost: { memory: "256Mi" } }, { estimatedCost: { memory: "1Gi" } }], [1, 0]],
  ["chance at equal cost", [{ estimatedCost: { cpu: "500m" } }, { estimatedCost: { cpu: 0.5 } }], [0.5, 0.5]],
  [
    "weight before cost",
    [{ weight: 300, estimatedCost: { cpu: 2 } }, { estimatedCost: { cpu: 1 } }],
    [0.75, 0.25],
  ],
])("goes by %s", (_, instances, shares) => {
  expect(sharesOf(instances, local.labels)).toEqual(near(shares));
});
