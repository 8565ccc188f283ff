import { describe, expect, it } from "vitest";
import { formatNames } from "../../src/description/format-names.js";
import { toTutorialCard } from "../../src/description/formats/gbz185.js";
import { readDocument } from "../../src/description/read.js";
import { writeDocument } from "../../src/description/write.js";
import { a2aCard, gbzCard, manifestText, mcpServer, pointersOf, thrownBy } from "./documents.js";

const convert = (source, format, options = {}) => writeDocument(readDocument(source), format, options);

describe("the annex", () => {
  const skills = [
    {
      skillId: "a",
      skillName: "甲",
      skillDescription: "乙",
      tags: ["丙"],
      dependencies: ["b"],
      allowedCallers: [],
    },
  ];
  const card = gbzCard({
    discoverable: false,
    available: false,
    paid: true,
    labels: { env: "test" },
    skills,
  });

  it.each(["a2a", "a2a-0.3", "a2a-0.2", "manifest", "gbz185"])(
    "brings every attribute back from %s",
    (format) => {
      const { document, warnings } = convert(card, format);
      const { description, labels } = readDocument(document, { strict: true });
      expect(warnings).toEqual([]);
      expect(description).toMatchObject(readDocument(card).description);
      expect(labels).toEqual({ env: "test" });
    },
  );

  it.each(formatNames)("keeps a hidden agent hidden in %s", (format) => {
    const { document } = convert({ ...card, name: "com.example/renewer" }, format);
    expect(readDocument(document).description.discoverable).toBe(false);
  });

  it("gives way to an edit of the card itself", () => {
    const { document } = convert(gbzCard({ provider: { organization: "旧" } }), "a2a");
    const { description } = readDocument({
      ...document,
      provider: { organization: "新", url: "https://new.example" },
    });
    expect(description.provider.organization).toBe("新");
  });
});

describe("refusals", () => {
  it.each([
    [a2aCard(), "gbz185", "/agentId"],
    [gbzCard({ accessAddress: undefined }), "a2a", "/supportedInterfaces"],
    [manifestText(), "a2a-0.3", "/url"],
    [a2aCard(), "mcp", "/name"],
  ])("names what document %# lacks for %2$s", (source, format, pointer) => {
    const error = thrownBy(() => convert(source, format));
    expect([error.code, ...pointersOf(error.errors)]).toEqual(["not_convertible", pointer]);
    expect(error.message).toContain(pointer);
  });

  it("never refuses the tutorial's card", () => {
    const card = toTutorialCard(readDocument(mcpServer({ remotes: [] })).description);
    expect(card).toMatchObject({ accessAddress: "", accessMethod: "", servingArea: "", skills: [] });
  });
});

it("warns of what it loses and of what it fills in", () => {
  expect(pointersOf(convert(manifestText(), "acs").warnings)).toEqual([
    "/endpoints/0/protocol",
    "/endpoints/0/healthCheck",
    "/description",
  ]);
});

it("brings an early server.json to the current schema", () => {
  const early = mcpServer({
    version: undefined,
    version_detail: { version: "0.3.0" },
    packages: [
      { registry_name: "npm", name: "tides", environment_variables: [{ name: "KEY", is_secret: true }] },
    ],
    remotes: [
      {
        transport_type: "sse",
        url: "https://{region}.example/sse",
        variables: { region: { is_required: true } },
      },
    ],
  });
  expect(convert(early, "mcp").document).toMatchObject({
    version: "0.3.0",
    packages: [
      {
        registryType: "npm",
        identifier: "tides",
        transport: { type: "stdio" },
        environmentVariables: [{ isSecret: true }],
      },
    ],
    remotes: [{ type: "sse", variables: { region: { isRequired: true } } }],
  });
});

it("writes ACS with the record's time and no made-up code", () => {
  const updatedAt = "2026-06-01T08:00:00.000Z";
  expect(convert(gbzCard(), "acs", { updatedAt }).document).toMatchObject({
    aic: "",
    lastModifiedTime: updatedAt,
  });
});
