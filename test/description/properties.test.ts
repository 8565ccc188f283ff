import fc from "fast-check";
import { expect, it } from "vitest";
import { formatNames } from "../../src/description/format-names.js";
import { Description } from "../../src/description/model.js";
import { readDocument } from "../../src/description/read.js";
import { serializeDocument } from "../../src/description/serialize.js";
import { starterDocument } from "../../src/description/starter.js";
import { writeDocument } from "../../src/description/write.js";
import { a2aCard, gbzCard, manifestText, mcpServer } from "./documents.js";

const security = {
  securitySchemes: {
    key: { type: "apiKey", in: "header", name: "X-Key" },
    sso: { type: "http", scheme: "bearer" },
  },
  security: [{ key: [] }],
};
const rich = [
  gbzCard({ name: "com.example/renewer", metadata: { ...security, mcp: { packages: [] }, acs: {} } }),
  a2aCard(security),
  mcpServer({
    remotes: [{ type: "sse", url: "https://h/sse", headers: [{ name: "X-Key", isSecret: true }] }],
  }),
];
const seeds = [
  ...rich,
  ...rich.map((seed) => readDocument(seed).description),
  ...formatNames.map(starterDocument),
];

const pathsIn = (value) =>
  typeof value === "object" && value !== null
    ? Object.entries(value).flatMap(([key, child]) => [
        [key],
        ...pathsIn(child).map((path) => [key, ...path]),
      ])
    : [];

const odd = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom(undefined, null, "", "constructor", "{x}", "http://h/{x}", [], [{}], {}, { toString: 1 }),
);

/** A good document with one value replaced. */
const damaged = fc.tuple(fc.constantFrom(...seeds), fc.nat(), odd).map(([seed, choice, value]) => {
  const copy = structuredClone(seed);
  const paths = pathsIn(copy);
  const path = paths[choice % paths.length];
  path.slice(0, -1).reduce((holder, key) => holder[key], copy)[path.at(-1)] = value;
  return copy;
});

function unlessRefused(code, action) {
  try {
    return action();
  } catch (error) {
    expect(error.code, error.stack).toBe(code);
  }
}

it("reads a damaged document soundly or refuses it, and writes what it read validly or refuses to", () => {
  fc.assert(
    fc.property(damaged, (source) => {
      const reading = unlessRefused("invalid_document", () => readDocument(source));
      if (!reading) return;
      expect(Description.parse(reading.description)).toEqual(reading.description);
      expect(JSON.parse(JSON.stringify(reading))).toStrictEqual(reading);
      expect(readDocument(reading.description).description).toEqual(reading.description);
      expect(writeDocument(reading, "manifest").document.kind).toBe("Agent");
      for (const format of formatNames) {
        const writing = unlessRefused("not_convertible", () => writeDocument(reading, format));
        if (!writing) continue;
        const { endpoints } = readDocument(writing.document, { strict: true }).description;
        for (const { url } of endpoints)
          expect(reading.description.endpoints.map((own) => own.url)).toContain(url);
      }
    }),
    { numRuns: Number(process.env.RUNS ?? 500) },
  );
});

it("reads damaged text or refuses it", () => {
  const text = fc.constantFrom(manifestText(), JSON.stringify(gbzCard(), null, 1));
  const noise = fc.string({ unit: fc.constantFrom(..."{}[]:,\"'&*!|>#-?%<\\\n\t 1e.："), maxLength: 4 });
  fc.assert(
    fc.property(text, fc.nat(), fc.nat(5), noise, (whole, choice, cut, inserted) => {
      const at = choice % whole.length;
      const source = whole.slice(0, at) + inserted + whole.slice(at + cut);
      const reading = unlessRefused("invalid_document", () => readDocument(source));
      if (reading) expect(Description.parse(reading.description)).toEqual(reading.description);
    }),
    { numRuns: Number(process.env.RUNS ?? 500) },
  );
});

it("reads the same from YAML as from JSON", () => {
  const words = fc.oneof(
    fc.string({ unit: "grapheme" }),
    fc.constantFrom("1.10", "no", "null", "a: b", "a\n\nb\n"),
  );
  fc.assert(
    fc.property(words, words, (description, tag) => {
      const card = gbzCard({ description, tags: [tag] });
      expect(readDocument(serializeDocument(card, "yaml"))).toEqual(readDocument(card));
    }),
  );
});
