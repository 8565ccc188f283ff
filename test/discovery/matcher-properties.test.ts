import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { expect, it } from "vitest";
import { agentCodeOf } from "../../src/description/identity-code.js";
import { idOf, itemOf } from "./cards.js";
import { matcherOf, search } from "./matching.js";

// Few words and few ids, so that shared terms, ties, replicas and replacements all come often.
const word = fc.constantFrom("send", "mail", "the", "room", "bookRoom", "教室", "查询", "空教室");
const text = fc.array(word, { maxLength: 3 }).map((words) => words.join(" "));
const skill = fc.record({
  skillId: fc.constantFrom("a", "b"),
  skillName: text,
  examples: fc.array(text, { maxLength: 2 }),
});
const card = fc.oneof(
  fc.record({ name: text, description: text, skills: fc.array(skill, { maxLength: 3 }) }),
  fc.constant({ name: "mail", description: "send mail" }),
);
const id = fc
  .tuple(fc.constantFrom("1", "10", "2", "A", "B", "C", "D"), fc.nat(2))
  .map((parts) => idOf(...parts));
const item = fc.tuple(id, card, fc.boolean()).map(([id, card, isOpen]) => ({ ...itemOf(id, card), isOpen }));
const items = fc.uniqueArray(item, { selector: ({ id }) => id, maxLength: 20, size: "max" });
const request = fc.oneof({ arbitrary: text, weight: 5 }, { arbitrary: id, weight: 1 });

const open = { key: "open", admits: ({ isOpen }) => isOpen };
const whole = { limit: Number.POSITIVE_INFINITY, minConfidence: 0, explain: true };

it("answers after any changes as a fresh matcher of only the items in scope does", () => {
  const changes = fc.array(fc.tuple(fc.oneof(item, item, id), request), { maxLength: 40, size: "max" });
  fc.assert(
    fc.property(changes, (changes) => {
      const matcher = matcherOf([]);
      const current = new Map();
      for (const [change, text] of changes) {
        if (typeof change === "string") {
          matcher.remove(change);
          current.delete(change);
        } else {
          matcher.put(change);
          current.set(change.id, change);
        }
        const all = [...current.values()].reverse();
        expect(search(matcher, text, whole)).toEqual(search(matcherOf(all), text, whole));
        expect(search(matcher, text, { ...whole, scope: open })).toEqual(
          search(matcherOf(all.filter(open.admits)), text, whole),
        );
      }
    }),
  );
});

it("gives each agent once in falling confidence, and a limit or threshold only cuts that list", () => {
  fc.assert(
    fc.property(
      items,
      request,
      fc.nat(4),
      fc.constantFrom(0, 0.3, 0.9),
      (items, text, limit, minConfidence) => {
        const matcher = matcherOf(items);
        const ranking = (options) =>
          search(matcher, text, options).map(({ item, confidence }) => ({ id: item.id, confidence }));
        const all = ranking(whole);
        expect(new Set(all.map(({ id }) => agentCodeOf(id))).size).toBe(all.length);
        expect(all).toEqual(all.toSorted((a, b) => b.confidence - a.confidence));
        expect(ranking({ limit, minConfidence })).toEqual(
          all.filter(({ confidence }) => confidence >= minConfidence).slice(0, limit),
        );
      },
    ),
    { numRuns: 1000 },
  );
});

it("lets a filter drop agents without changing the rest", () => {
  fc.assert(
    fc.property(items, request, (items, text) => {
      const matcher = matcherOf(items);
      const filter = ({ id }) => id < agentCodeOf(idOf("A"));
      expect(search(matcher, text, { ...whole, filter })).toEqual(
        search(matcher, text, whole).filter(({ item }) => filter(item)),
      );
    }),
  );
});

it("gives back the memory of what was replaced or removed", () => {
  setFlagsFromString("--expose-gc");
  const collectGarbage = runInNewContext("gc");
  const matcher = matcherOf([]);
  const character = (number) => String.fromCharCode(0x4e00 + (number % 20_000));
  const memoryAfter = (from, to) => {
    for (let serial = from; serial < to; serial++) {
      const description = Array.from({ length: 40 }, (_, index) =>
        character(serial * (index + 1) + index),
      ).join("");
      matcher.put(itemOf(idOf(serial), { description }));
      matcher.put(itemOf(idOf("FIXED"), { description }));
      matcher.remove(idOf(serial - 100));
    }
    // The second pass waits for the first to free its array buffers.
    collectGarbage();
    collectGarbage();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return heapUsed + arrayBuffers;
  };
  const before = memoryAfter(0, 2000);
  // Keeping these would take over 20 MB.
  expect(memoryAfter(2000, 20_000) - before).toBeLessThan(2_000_000);
  expect(search(matcher, idOf(19_999))).toHaveLength(1);
});
