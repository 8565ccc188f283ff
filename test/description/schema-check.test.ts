import { expect, it } from "vitest";
import { checkAgainst } from "../../src/description/schema-check.js";
import { startSite } from "../support/http-server.js";

it("names each fault by its pointer, and leaves the value as it is", () => {
  const schema = {
    type: "object",
    required: ["a/b"],
    additionalProperties: false,
    properties: { url: { format: "uri" }, rows: { type: "integer" }, mode: { enum: ["x"], default: "x" } },
  };
  const value = { url: "no uri", rows: "3", extra: 1 };
  expect(checkAgainst(schema, value)).toEqual([
    { pointer: "/a~1b", message: "is required" },
    { pointer: "/extra", message: "is not allowed" },
    { pointer: "/url", message: 'must match format "uri"' },
    { pointer: "/rows", message: "must be integer" },
  ]);
  expect(value).toEqual({ url: "no uri", rows: "3", extra: 1 });
});

it.each([
  { $schema: "http://json-schema.org/draft-07/schema#", items: [{ type: "string" }] },
  { $schema: "https://json-schema.org/draft/2019-09/schema", items: [{ type: "string" }] },
  { $schema: "https://json-schema.org/draft/2020-12/schema", prefixItems: [{ type: "string" }] },
  { prefixItems: [{ type: "string" }], $async: true },
  { items: [{ type: "string" }] },
])("reads a tuple in %j", (schema) => {
  expect(checkAgainst(schema, ["a", 1])).toEqual([]);
  expect(checkAgainst(schema, [1])).toEqual([{ pointer: "/0", message: "must be string" }]);
});

it("keeps schemas with one $id apart", () => {
  expect(checkAgainst({ $id: "urn:test:x", type: "string" }, "a")).toEqual([]);
  expect(checkAgainst({ $id: "urn:test:x", type: "number" }, "a")).toHaveLength(1);
});

it("matches patterns without backtracking, and still knows lookahead", () => {
  expect(checkAgainst({ pattern: "^(a+)+$" }, `${"a".repeat(5000)}!`)).toHaveLength(1);
  const schema = {
    prefixItems: [{ pattern: "^(?!x)\\w+$" }, { pattern: "^[\\u4e00-\\u9fa5]+$" }, { pattern: "^b" }],
  };
  expect(checkAgainst(schema, ["ab", "教室", "b"])).toEqual([]);
  expect(checkAgainst(schema, ["xb", "b", "教室"])).toHaveLength(3);
});

const doubling = (_, level) => [level, { allOf: Array(2).fill({ $ref: `#/$defs/${level + 1}` }) }];
const bomb = { ...Object.fromEntries(Array.from({ length: 50 }, doubling)), 50: { type: "string" } };

it.each([
  ["references that double", { $ref: "#/$defs/0", $defs: bomb }, "a"],
  ["a reference to itself", { $ref: "#" }, "a"],
  ["backtracking behind a lookahead", { pattern: "^(?=(a+)+$)" }, `${"a".repeat(60)}!`],
  [
    "uniqueItems over many objects",
    { uniqueItems: true },
    Array.from({ length: 200_000 }, (_, n) => ({ n })),
  ],
  ["a wrong keyword", { type: "text" }, "a"],
])("gives up on %s", (_, schema, value) => {
  expect(() => checkAgainst(schema, value)).toThrow("The JSON Schema cannot be used");
});

it("fetches no reference", async () => {
  const site = await startSite({ "/name.json": { type: "string" } });
  expect(() => checkAgainst({ $ref: `${site.url}/name.json` }, "a")).toThrow("can't resolve reference");
  expect(site.requests).toEqual([]);
});
