import { expect, it } from "vitest";
import { LabelKey, LabelValue } from "../../src/description/labels.js";

const verdicts = (text) => [LabelKey, LabelValue].map((schema) => schema.safeParse(text).success);

it.each(["env", "部门", "example.com/tier", "1.10"])("allows %j", (text) => {
  expect(verdicts(text)).toEqual([true, true]);
});

it.each(["", "a b", "a=b", "a,b", "a，b", "!a", "(a)", "__proto__", "a\n", "a".repeat(129)])(
  "refuses %j",
  (text) => {
    expect(verdicts(text)).toEqual([false, false]);
  },
);
