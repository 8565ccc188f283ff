import { randomUUID } from "node:crypto";
import { NodeStreamableHTTPServerTransport, toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { describe, expect, it } from "vitest";
import { Network } from "../../src/network/network.js";
import { createProbe } from "../../src/network/probes/probe.js";
import { startAgent } from "../support/a2a-agents.js";
import { deadUrl, startHttp, startSite } from "../support/http-server.js";
import { soon } from "../support/soon.js";

const PASSED = { outcome: "passed" };
const failed = (reason) => ({ outcome: "failed", reason: expect.stringContaining(reason) });
const probe = (kind, url, timeout = 10_000) => createProbe({ kind, url }, new Network())(timeout);
const answering = async (status, body = "", headers = {}) =>
  (await startHttp((_, response) => response.writeHead(status, headers).end(body))).url;
const mcp = () => new McpServer({ name: "probed", version: "1.0.0" });

describe.each(["http", "a2a", "mcp"])("the %s probe", (kind) => {
  it("fails a stopped server, a silent one and an error, and never quotes the reply", async () => {
    expect(await probe(kind, await deadUrl())).toEqual(failed("ECONNREFUSED"));
    expect(await probe(kind, (await startHttp(() => {})).url, 200)).toEqual(failed("no answer in time"));
    const result = await probe(kind, await answering(503, "internal-secret"));
    expect(result).toEqual(failed("503"));
    expect(result.reason).not.toContain("internal-secret");
  });

  it("follows no redirect to another origin", async () => {
    const other = await startSite({});
    expect(await probe(kind, await answering(307, "", { location: other.url }))).toEqual(
      failed("another origin"),
    );
    expect(other.requests).toEqual([]);
  });
});

it.each(["http", "a2a", "mcp", "tcp"])("the %s probe is held by the address guard", async (kind) => {
  const dialled = [];
  const network = new Network({
    resolve: async () => ["169.254.169.254"],
    connect: async (addresses) => Promise.reject(dialled.push(addresses)),
  });
  const url = `${kind === "tcp" ? "tcp" : "http"}://agent.test:80`;
  expect(await createProbe({ kind, url }, network)(10_000)).toMatchObject({ outcome: "refused" });
  expect(dialled).toEqual([]);
});

it("the http probe passes a 2xx, and the tcp probe an open port", async () => {
  const url = await answering(204);
  expect(await probe("http", url)).toEqual(PASSED);
  expect(await probe("tcp", url.replace("http", "tcp"))).toEqual(PASSED);
  expect(await probe("tcp", (await deadUrl()).replace("http", "tcp"))).toEqual(failed("ECONNREFUSED"));
});

it("the a2a probe wants a card, at either well-known path", async () => {
  expect(await probe("a2a", (await startAgent()).url)).toEqual(PASSED);
  expect(
    await probe("a2a", (await startAgent({ version: "0.2.5", cardPath: "/.well-known/agent.json" })).url),
  ).toEqual(PASSED);
  expect(await probe("a2a", await answering(200, "<html>"))).toEqual(failed("no A2A card"));
});

describe("the mcp probe", () => {
  it("passes a server of the current revision with one request", async () => {
    const { url, requests } = await startHttp(toNodeHandler(createMcpHandler(mcp)));
    expect(await probe("mcp", url)).toEqual(PASSED);
    expect(requests.map(({ headers }) => headers["mcp-method"])).toEqual(["server/discover"]);
  });

  it("passes an older one, leaves no session open, and remembers the revision", async () => {
    const sessions = new Map();
    const { url, requests } = await startHttp(async (request, response) => {
      let transport = sessions.get(request.headers["mcp-session-id"]);
      if (!transport) {
        transport = new NodeStreamableHTTPServerTransport({
          sessionIdGenerator: randomUUID,
          onsessioninitialized: (id) => sessions.set(id, transport),
          onsessionclosed: (id) => sessions.delete(id),
        });
        await mcp().connect(transport);
      }
      await transport.handleRequest(request, response);
    });
    const again = createProbe({ kind: "mcp", url }, new Network());
    expect([await again(10_000), await again(10_000)]).toEqual([PASSED, PASSED]);
    expect(requests.map(({ method }) => method)).toEqual(["POST", "POST", "DELETE", "POST", "DELETE"]);
    expect(sessions.size).toBe(0);
  });

  it.each(["POST", "GET"])("passes an event stream to %s that never ends, and closes it", async (method) => {
    let open = 0;
    const { url } = await startHttp((request, response) => {
      if (request.method !== method) return response.writeHead(405).end();
      open++;
      response.on("close", () => open--).writeHead(200, { "content-type": "text/event-stream" });
      response.write("event: endpoint\ndata: /messages\n\n");
    });
    expect(await probe("mcp", url)).toEqual(PASSED);
    await soon(() => open).toBe(0);
  });

  it("passes a server that wants credentials, and fails a 200 that is no JSON-RPC", async () => {
    expect(await probe("mcp", await answering(401))).toEqual(PASSED);
    expect(await probe("mcp", await answering(200, '{"ok":true}'))).toEqual(
      failed("not answer as an MCP server"),
    );
  });
});
