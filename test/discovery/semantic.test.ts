import { hash } from "node:crypto";
import fc from "fast-check";
import { describe, expect, it, onTestFinished } from "vitest";
import { Matcher } from "../../src/discovery/matcher.js";
import { shortlist } from "../../src/discovery/semantic/shortlist.js";
import { SignCodes } from "../../src/discovery/semantic/sign-codes.js";
import { spaceOf } from "../../src/discovery/semantic/space.js";
import { normalized, weightedSum } from "../../src/discovery/semantic/vectors.js";
import { clausesOf } from "../../src/discovery/text/clauses.js";
import { withoutRefusals } from "../../src/discovery/text/refusals.js";
import { openSqlite } from "../../src/storage/sqlite.js";
import { everyone, idOf, itemOf } from "./cards.js";

const WORDS = ["rain", "train", "invoice", "menu", "room", "book", "mail", "song"];
const ofWord = (word) => Float32Array.from(hash("sha512", word, "buffer"), (byte) => byte - 127.5);
const vectorOf = (text) => normalized(weightedSum(text.split(/\W+/).map((word) => [ofWord(word), 1])));
const space = spaceOf(WORDS.map((word) => vectorOf(`${word}s`)));

/** A matcher that has every item embedded as soon as it is put. */
function hybridMatcher() {
  const matcher = new Matcher();
  const vectors = matcher.startVectors(space);
  return {
    remove: (id) => matcher.remove(id),
    put(item) {
      matcher.put(item);
      for (const profile of vectors.waiting) vectors.fill(profile, vectorOf);
    },
    match: (text, options = {}) =>
      matcher.match(text, {
        scope: everyone,
        limit: 5,
        minConfidence: 0,
        understood: { text, vector: vectorOf(text), clauses: [] },
        ...options,
      }),
  };
}

const phrase = fc.subarray(WORDS, { minLength: 1, maxLength: 3 }).map((words) => words.join(" "));

describe("matching by meaning", () => {
  it("takes an agent's differing instances for one agent, however many they are", () => {
    const matcher = hybridMatcher();
    const putInstance = (serial) =>
      matcher.put(
        itemOf(idOf(1, serial), {
          name: "Rooms",
          description: "book room",
          servingArea: `area${serial}`,
        }),
      );
    matcher.put(itemOf(idOf(2), { name: "Trains", description: "book train song menu" }));
    putInstance(1);
    const alone = matcher.match("book room");
    for (let serial = 2; serial <= 60; serial++) putInstance(serial);
    const crowded = matcher.match("book room");
    expect(crowded).toHaveLength(2);
    expect(crowded[0].confidence).toBeCloseTo(alone[0].confidence, 1);
  });

  it("gives what a fresh matcher of the visible items would, after any changes", () => {
    const usual = { ...shortlist };
    onTestFinished(() => void Object.assign(shortlist, usual));
    // Small, so that the scan really leaves some out.
    Object.assign(shortlist, { scanned: 3, kept: 1 });
    const change = fc.record({
      agent: fc.nat(24),
      texts: fc.option(fc.array(phrase, { minLength: 1, maxLength: 3 })),
      hidden: fc.boolean(),
    });
    fc.assert(
      fc.property(fc.array(change, { maxLength: 80, size: "max" }), phrase, (changes, request) => {
        const [changed, fresh, items] = [hybridMatcher(), hybridMatcher(), new Map()];
        for (const { agent, texts, hidden } of changes) {
          const id = idOf(agent);
          items.delete(id);
          if (!texts) changed.remove(id);
          else {
            const skills = texts
              .slice(1)
              .map((skillDescription, at) => ({ skillId: `s${at}`, skillDescription }));
            const item = {
              ...itemOf(id, { name: `agent ${"x".repeat(agent + 1)}`, description: texts[0], skills }),
              hidden,
            };
            changed.put(items.set(id, item).get(id));
          }
        }
        for (const item of items.values()) if (!item.hidden) fresh.put(item);
        const scope = { key: "visible", admits: ({ hidden }) => !hidden };
        expect(changed.match(request, { scope, limit: 2 })).toEqual(fresh.match(request, { limit: 2 }));
      }),
      { numRuns: 60 },
    );
  });

  it("finds the one agent that a filter lets through, however far it is", () => {
    const matcher = hybridMatcher();
    for (let at = 0; at < 2000; at++) matcher.put(itemOf(idOf(at), { name: `rain ${at}` }));
    matcher.put(itemOf(idOf("FAR"), { name: "song" }));
    expect(matcher.match("rain", { filter: ({ id }) => id === idOf("FAR") })).toMatchObject([
      { item: { id: idOf("FAR") } },
    ]);
  });

  it("scans every visible slot once, the fewest differing signs first", () => {
    const signs = fc.array(fc.constantFrom(-1, 1), { minLength: 100, maxLength: 100 });
    fc.assert(
      fc.property(fc.array(signs, { maxLength: 30 }), signs, (rows, request) => {
        const codes = new SignCodes(100);
        for (const [slot, row] of rows.entries()) codes.add(slot, row);
        const batches = [...codes.nearest(Float32Array.from(request), (slot) => slot % 3 > 0, 2)].filter(
          ({ length }) => length > 0,
        );
        const distances = batches.map((batch) =>
          batch.map((slot) => rows[slot].filter((sign, at) => sign !== request[at]).length),
        );
        expect(batches.flat().sort((a, b) => a - b)).toEqual([...rows.keys()].filter((slot) => slot % 3 > 0));
        for (const [at, later] of distances.slice(1).entries())
          expect(Math.min(...later)).toBeGreaterThan(Math.max(...distances[at]));
      }),
    );
  });

  it("stores vectors closely, and drops the unused ones", async () => {
    const store = await openSqlite(":memory:");
    await store.vectors.write(
      new Map(Array.from({ length: 2500 }, (_, at) => [`key ${at}`, vectorOf("rain")])),
    );
    await store.vectors.keepOnly(new Set(["key 7", "key 2499"]));
    const read = await store.vectors.read(["key 7", "key 8"]);
    expect([await store.vectors.count(), [...read.keys()]]).toEqual([2, ["key 7"]]);
    expect(read.get("key 7")[5]).toBeCloseTo(vectorOf("rain")[5], 4);
    await store.close();
  });
});

describe("clauses", () => {
  it.each([
    ["查一下空教室，然后通知社团成员", ["查一下空教室", "然后通知社团成员"]],
    ["Find a room and then tell the club. Thanks!", ["Find a room", "and then tell the club. Thanks!"]],
    ["Send 3.5 kg to example.com by 9 a.m", ["Send 3.5 kg to example.com by 9 a.m"]],
    ["salt and pepper recipes", ["salt and pepper recipes"]],
  ])("of %s", (text, expected) => {
    expect(clausesOf(text)).toEqual(expected);
  });

  it("lose nothing but commas and spaces", () => {
    const piece = fc.constantFrom(
      "查教室",
      "然后",
      "，",
      "。",
      ". ",
      ", ",
      "and ",
      "then ",
      "book a room ",
      "3",
      "\n",
    );
    const bare = (text) => text.replace(/[\s,，]/g, "");
    fc.assert(
      fc.property(
        fc.string({ unit: piece, maxLength: 30 }),
        (text) => bare(clausesOf(text).join("")) === bare(text),
      ),
    );
  });
});

it.each([
  ["推荐本地餐厅。明确拒绝：① 景点；② 交通。支持外卖。", "推荐本地餐厅。。支持外卖。"],
  ["就近推荐，但不提供交通路线。", "就近推荐，。"],
  ["Books hotels. It does not book flights or trains. Pays by card.", "Books hotels. . Pays by card."],
  ["Books hotels but cannot book flights", "Books hotels "],
  ["批准或拒绝请假申请", "批准或拒绝请假申请"],
  ["拒绝一份申请，并通知申请人", "拒绝一份申请，并通知申请人"],
  ["Helps when you cannot log in", "Helps when you cannot log in"],
])("what %s refuses is left out", (text, expected) => {
  expect(withoutRefusals(text)).toBe(expected);
});
