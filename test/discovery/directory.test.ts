import fc from "fast-check";
import { expect, it } from "vitest";
import { readDocument } from "../../src/description/read.js";
import { Directory } from "../../src/discovery/directory.js";
import { meets, parseSelector } from "../../src/discovery/label-selector.js";
import { HuangyeError } from "../../src/errors.js";
import { card, codeOf } from "../support/cards.js";

it("pages by an index just as a scan would, after any changes", () => {
  const tags = fc.subarray(["a", "b", "c"]);
  const change = fc.record({ serial: fc.nat(9), tags: fc.option(tags) });
  fc.assert(
    fc.property(
      fc.array(change, { maxLength: 40 }),
      tags,
      fc.integer({ min: 1, max: 4 }),
      (changes, tag, limit) => {
        const directory = new Directory();
        const expected = new Map();
        for (const [position, { serial, tags }] of changes.entries()) {
          const id = codeOf(serial);
          if (tags) {
            directory.put(
              { id, owner: "o", labels: {}, ...readDocument(card("x", { skill: { tags } })) },
              position,
            );
            expected.set(id, tags);
          } else {
            directory.remove(id);
            expected.delete(id);
          }
        }
        const found = [];
        let after;
        do {
          const page = directory.list({ tag }, { key: "", admits: () => true }, { after, limit });
          found.push(...page.agents.map(({ id }) => id));
          after = page.next;
        } while (after !== undefined);
        expect(found).toEqual(
          [...expected.keys()].filter((id) => tag.every((one) => expected.get(id).includes(one))),
        );
      },
    ),
  );
});

it.each([
  ["env=prod", true],
  [" env == prod ， 区域=华北 ", true],
  ["env=Prod", false],
  ["env!=dev,missing!=x", true],
  ["env in (dev, prod),区域", true],
  ["env notin (dev,prod)", false],
  ["!canary", true],
  ["!env", false],
  ["toString", false],
  ["", true],
])("the selector %j gives %s", (selector, expected) => {
  const labels = { env: "prod", 区域: "华北" };
  expect(parseSelector(selector).every((requirement) => meets(labels, requirement))).toBe(expected);
});

it("reads any selector into well-formed requirements, or refuses it", () => {
  const piece = fc.constantFrom("a", "b", "=", "!", "!=", ",", " in ", " notin ", "(", ")", " ");
  fc.assert(
    fc.property(fc.string({ unit: piece }), (selector) => {
      let requirements;
      try {
        requirements = parseSelector(selector);
      } catch (error) {
        expect(error).toBeInstanceOf(HuangyeError);
        return;
      }
      for (const { key, values = [] } of requirements) expect(key + values.join("")).toMatch(/^[^=!,()]+$/);
    }),
  );
});
