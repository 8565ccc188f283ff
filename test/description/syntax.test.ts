import { describe, expect, it, onTestFinished } from "vitest";
import { YAMLError } from "yaml";
import { readDocument } from "../../src/description/read.js";
import { defaultLimits } from "../../src/limits.js";
import { a2aCard, gbzCard, manifestText, refusalOf } from "./documents.js";

const json = JSON.stringify(gbzCard(), null, "\t");

describe("files as people save them", () => {
  it.each([
    ["a BOM", (text) => `\ufeff${text}`],
    ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
    ["CR", (text) => text.replaceAll("\n", "\r")],
    ["blank lines", (text) => `\n${text.replaceAll("\n", "\n\n")}`],
  ])("reads JSON and YAML with %s", (_, save) => {
    for (const text of [json, manifestText()]) expect(readDocument(save(text))).toEqual(readDocument(text));
  });

  it("reads YAML between document markers", () => {
    expect(readDocument(`---\n${manifestText()}---\n`)).toEqual(readDocument(manifestText()));
  });

  it("keeps the spelling of what looks like a number or a boolean", () => {
    const metadata =
      "  version: &v 1.10\n  id: 007\n  labels: { canary: True, 1.0: 1e3, of: *v, 区域: 华东 }";
    const { description, ownId, labels } = readDocument(manifestText(metadata), { strict: true });
    expect([description.version, ownId]).toEqual(["1.10", "007"]);
    expect(labels).toEqual({ canary: "True", "1.0": "1e3", of: "1.10", 区域: "华东" });
    expect(readDocument(json.replace('"1.2.0"', "1.10")).description.version).toBe("1.10");
  });

  it("expands anchors and merges into copies", () => {
    const text = `${manifestText().replace("- protocol", "- &first\n      protocol")}    - { <<: *first, url: "http://b" }\n`;
    expect(readDocument(text).description.endpoints[1]).toEqual({
      url: "http://b",
      protocol: "http",
      healthCheck: "/health",
    });
  });
});

describe("text that cannot be read", () => {
  const bomb = (repeat) =>
    Array.from(
      { length: 12 },
      (_, at) => `k${at}: &k${at} ${at ? repeat(Array(9).fill(`*k${at - 1}`)) : "{a: b}"}`,
    ).join("\n");

  it.each([
    ["", /empty/],
    ["# nothing\n", /empty/],
    [`// mine\n${json}`, /Line 1: .*comment/],
    [`\`\`\`json\n${json}\n\`\`\``, /Markdown fence/],
    [`a: 1\n${"]".repeat(1_000_000)}`, /Line 2: .*not valid YAML/],
    [`a: &a {b: ${"c".repeat(100_000)}}\nd:\n${"- {<<: *a}\n".repeat(20)}`, /aliases expand/],
    ["hello", /no GB\/Z 185.4 description/],
    ['{\n"name": "a",\n}', /Line 3: .*not valid JSON/],
    ['{\n"name": "a",\n"tags": [“b”]\n}', /Line 3: Full-width/],
    ['{\n"name"： "a"}', /Line 2: Full-width/],
    ['{"discoverable": false,\n"discoverable": true}', /Line 2: .*twice/],
    [`[${json}, ${json}]`, /several documents/],
    [`${manifestText()}---\n${manifestText()}`, /Line 14: .*several documents/],
    [manifestText("  name: again"), /Line 5: .*twice/],
    [manifestText("\tid: a"), /Line 5: .*not tabs/],
    [manifestText("  id：a"), /Line 5: Full-width/],
    [manifestText("  labels: { __proto__: a }"), /__proto__/],
    [manifestText("  labels: { a b: c }"), /label's key/],
    [json.replace('"alias"', '"__proto__"'), /__proto__/],
    [json.replace("Renewer", "\\u0000"), /\/alias: .*NUL/],
    [json.replace("Renewer", "\\ud800"), /\/alias: .*surrogate/],
    [Buffer.from("name: a", "utf16le").toString(), /UTF-8/],
    [bomb((aliases) => `[${aliases}]`), /aliases expand/],
    [bomb((aliases) => `{<<: [${aliases}]}`), /aliases expand/],
    ["a: &a [*a]", /aliases expand/],
    ["a: &a {<<: *a}", /aliases expand/],
  ])("says why for text %#", (text, cause) => {
    expect(refusalOf(text)).toMatchObject({
      code: "invalid_document",
      message: expect.stringMatching(cause),
    });
  });
});

describe("limits", () => {
  const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);

  it.each([
    [JSON.stringify(gbzCard({ description: "书".repeat(400_000) })), /bytes/],
    [gbzCard({ description: "书".repeat(400_000) }), /bytes/],
    [`{"a": ${nested(100_000)}}`, /levels/],
    [`a: ${nested(100_000)}`, /levels/],
    [`a: [${"1,".repeat(200_000)}]`, /too many items/],
    [JSON.parse(nested(100_000)), /levels/],
    [gbzCard({ skills: Array(1001).fill({}) }), /skills/],
    [a2aCard({ supportedInterfaces: Array(300_000).fill({}) }), /32768 entries/],
    [a2aCard({ security: Array(300_000).fill({}) }), /32768 entries/],
  ])("refuses document %#", (source, unit) => {
    expect(refusalOf(source)).toMatchObject({ code: "limit_exceeded", message: expect.stringMatching(unit) });
  });

  it.each([
    [`a: 1\nb: [${",".repeat(50_000)}]`, /Line 2: .*unexpected token/],
    [`a: 1\nb: [["${"\\q".repeat(50_000)}"]]`, /Line 2: .*bad dq escape/],
    [`a: 1\nb: [${"!mine c,".repeat(10_000)}]`, /no GB\/Z 185.4 description/],
  ])("collects no faults of YAML text %#", (text, cause) => {
    let collected = 0;
    Object.defineProperty(YAMLError.prototype, "pos", { configurable: true, set: () => void collected++ });
    onTestFinished(() => void delete YAMLError.prototype.pos);
    expect(refusalOf(text).message).toMatch(cause);
    expect(collected).toBe(0);
  });

  it("allows exactly the limit", () => {
    const limits = (documentDepth) => ({ ...defaultLimits, documentDepth });
    expect(readDocument(manifestText(), { limits: limits(4) }).format).toBe("manifest");
    expect(refusalOf(manifestText(), { limits: limits(3) }).code).toBe("limit_exceeded");
  });
});
