import { describe, expect, it } from "vitest";
import { readDocument } from "../../src/description/read.js";
import { a2aCard, CODE, gbzCard, manifestText, mcpServer, pointersOf, refusalOf } from "./documents.js";

describe("GB/Z 185.4", () => {
  it.each([
    ["jsonrpc", "a2a", "JSONRPC"],
    ["A2A", "a2a", "JSONRPC"],
    ["http+json", "a2a", "HTTP+JSON"],
    ["gRPC", "a2a", "GRPC"],
    ["MCP", "mcp", "streamable-http"],
    ["WebSocket", "websocket", undefined],
  ])("reads the access method %s as %s", (accessMethod, protocol, transport) => {
    const { endpoints } = readDocument(gbzCard({ accessMethod })).description;
    expect(endpoints).toEqual([{ url: "http://127.0.0.1:7001/rpc", protocol, transport }]);
  });

  it("reads the SDK's spelling", () => {
    const { format, description } = readDocument(
      gbzCard({
        provider: "图书馆",
        accessAddress: "local://renewals",
        accessMethod: [{ type: "url", address: "local://renewals" }],
        authentication: { type: "x509" },
      }),
    );
    expect(format).toBe("gbz185-sdk");
    expect(description).toMatchObject({
      provider: { organization: "图书馆" },
      authentication: { scheme: "mutualTLS" },
      endpoints: [{ url: "local://renewals", protocol: "local" }],
    });
  });

  it("writes an identity code in upper case", () => {
    expect(readDocument(gbzCard({ agentId: CODE.toLowerCase() })).description.agentId).toBe(CODE);
  });

  it("names every fault at once", () => {
    const error = refusalOf(
      gbzCard({ agentId: "1.2.3", name: " ", alias: 5, accessAddress: "ftp://h", skills: [null] }),
    );
    expect(error.code).toBe("invalid_document");
    expect(pointersOf(error.errors).sort()).toEqual([
      "/accessAddress",
      "/agentId",
      "/alias",
      "/name",
      "/skills/0",
    ]);
    expect(error.message).toContain("/agentId: This is no GB/Z 185.2 identity code");
  });

  it("refuses two skills with one id", () => {
    const skills = [{ skillId: "a" }, { skillId: "a" }];
    expect(pointersOf(refusalOf(gbzCard({ skills })).errors)).toEqual(["/skills/1/skillId"]);
  });

  it("warns of what strict mode refuses", () => {
    const card = gbzCard({ agentId: undefined, colour: "red", iconAddress: "javascript:void(0)" });
    const { warnings, description } = readDocument(card);
    expect(pointersOf(warnings)).toEqual(["/agentId", "/iconAddress", "/colour"]);
    expect(description.iconAddress).toBeUndefined();
    expect(refusalOf(card, { strict: true }).errors).toEqual(warnings);
  });
});

describe("A2A", () => {
  it.each([
    ["0.3.0", "a2a-0.3", "0.3.0"],
    ["0.2.5", "a2a-0.2", "0.2.5"],
    [undefined, "a2a-0.2", "0.2"],
  ])("reads an older card of version %s", (protocolVersion, format, spoken) => {
    const card = a2aCard({ supportedInterfaces: undefined, url: "HTTP://h/a2a", protocolVersion });
    expect(readDocument(card)).toMatchObject({
      format,
      description: { endpoints: [{ url: "http://h/a2a", protocol: "a2a", protocolVersion: spoken }] },
    });
  });

  it.each([
    [
      { httpAuthSecurityScheme: { scheme: "Bearer" } },
      { securityRequirements: [{ schemes: { key: { list: [] } } }] },
    ],
    [{ type: "http", scheme: "bearer" }, { security: [{ key: [] }] }],
  ])("sees that a bearer token is needed in %j", (key, requirement) => {
    const { description } = readDocument(a2aCard({ securitySchemes: { key }, ...requirement }));
    expect(description.authentication).toEqual({ scheme: "bearer" });
  });

  it("sees that anonymous callers are served", () => {
    const securitySchemes = { key: { type: "apiKey", in: "query", name: "k" } };
    const { description } = readDocument(a2aCard({ securitySchemes, security: [{ key: [] }, {}] }));
    expect(description.authentication).toEqual({ scheme: "apiKey", in: "query", name: "k", optional: true });
  });
});

describe("manifests and MCP", () => {
  it("takes a manifest's id as its own, unless it is an identity code", () => {
    expect(readDocument(manifestText("  id: resizer-1")).ownId).toBe("resizer-1");
    const coded = readDocument(manifestText(`  id: ${CODE}`));
    expect([coded.ownId, coded.description.agentId]).toEqual([undefined, CODE]);
  });

  it("gives each remote its own authentication", () => {
    const header = { name: "X-Key", value: "Token {key}", isSecret: true, isRequired: true };
    const remotes = [
      { type: "sse", url: "https://h/sse", headers: [header] },
      { type: "streamable-http", url: "https://h/mcp" },
    ];
    const { description, uniqueName } = readDocument(mcpServer({ title: "Tides", remotes }));
    expect([uniqueName, description.alias]).toEqual(["com.example/tides", "Tides"]);
    expect(description.authentication).toEqual({
      scheme: "apiKey",
      in: "header",
      name: "X-Key",
      template: "Token {key}",
    });
    expect(description.endpoints.map(({ authentication }) => authentication)).toEqual([
      undefined,
      { scheme: "none" },
    ]);
  });
});

describe("an address from outside", () => {
  const address = "https://public.example/agent";

  it("wins, and takes the old origin's endpoints along", () => {
    const urls = ["http://localhost:1/rpc", "http://localhost:1/rest", "http://localhost:10/rest"];
    const card = a2aCard({ supportedInterfaces: urls.map((url) => ({ url })) });
    const { accessAddress, endpoints } = readDocument(card, { address }).description;
    expect(accessAddress).toBe(address);
    expect(endpoints.map(({ url }) => url)).toEqual([address, "https://public.example/rest", urls[2]]);
  });

  it("gives a document without one an endpoint of its format", () => {
    const { description, warnings } = readDocument(mcpServer({ remotes: undefined }), { address });
    expect(description.endpoints).toEqual([{ url: address, protocol: "mcp", transport: "streamable-http" }]);
    expect(warnings).toEqual([]);
  });

  it.each(["", "nowhere", "file:///notes", "https://me:hunter22@h/", "https://me@h/"])(
    "is refused as %j",
    (bad) => {
      expect(pointersOf(refusalOf(a2aCard(), { address: bad }).errors)).toEqual(["/address"]);
    },
  );
});

describe("discoverable", () => {
  it.each([
    gbzCard({ discoverable: false }),
    a2aCard({ discoverable: false }),
    mcpServer({ discoverable: false }),
    `${manifestText()}  discoverable: false\n`,
  ])("hides the agent in document %#", (source) => {
    expect(readDocument(source).description.discoverable).toBe(false);
  });

  it.each([
    { discoverable: "false" },
    { discoverable: 0 },
    { discoverable: null },
    { Discoverable: false },
    { discoverble: false },
    { dicsoverable: false },
    { is_discoverable: false },
    { capabilities: { discoverable: false } },
    { metadata: { discoverable: false } },
    { labels: { discoverable: "false" } },
  ])("is refused as %j", (changes) => {
    expect(refusalOf(gbzCard(changes)).errors).toHaveLength(1);
  });
});

describe("secrets", () => {
  const secret = "q8Zr4Tn0Lm7Vw2Ks9Xb5Yc31";
  const withHeader = (header) =>
    mcpServer({ remotes: [{ type: "sse", url: "https://h/sse", headers: [header] }] });

  it.each([
    gbzCard({ authentication: { scheme: "bearer", token: secret } }),
    gbzCard({ authentication: { scheme: "bearer", description: `Send Bearer ${secret} each time` } }),
    gbzCard({ authentication: { type: "custom", metadata: { clientSecret: secret } } }),
    gbzCard({ accessAddress: `https://user:${secret}@h/` }),
    gbzCard({ accessAddress: `https://h/?api_key=${secret}` }),
    a2aCard({ documentationUrl: `https://user:${secret}@h/` }),
    withHeader({ name: "Authorization", value: `Bearer ${secret}` }),
    withHeader({
      name: "X-Pass",
      value: "{pass}",
      variables: { pass: { is_secret: true, default: secret } },
    }),
    `${manifestText()}      auth:\n        type: apiKey\n        value: ${secret}\n`,
    `{"name": "x", "token": ${secret}}`,
    `token: *${secret}`,
  ])("refuses document %# without repeating the secret", (source) => {
    const { code, message, errors } = refusalOf(source);
    expect(code).toBe("invalid_document");
    expect(JSON.stringify([message, errors])).not.toContain(secret.slice(0, 8));
  });

  it.each(["{api_key}", "Bearer <token>", "$API_KEY", "YOUR_KEY", "ask the help desk", "请向管理员申请"])(
    "lets %j pass",
    (value) => {
      expect(readDocument(gbzCard({ authentication: { scheme: "bearer", token: value } })).format).toBe(
        "gbz185",
      );
      expect(readDocument(withHeader({ name: "X-Key", isSecret: true, value })).warnings).toEqual([]);
    },
  );
});

it("shares nothing with its input", () => {
  const card = gbzCard({ metadata: { nested: { count: 1 } } });
  const { description } = readDocument(card);
  card.metadata.nested.count = 2;
  expect(description.metadata).toEqual({ nested: { count: 1 } });
});
