import { randomUUID } from "node:crypto";
import { json } from "node:stream/consumers";
import { NodeStreamableHTTPServerTransport, toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { z } from "zod";
import { mcpServer } from "./cards.js";
import { startHttp } from "./http-server.js";

function dictionary(calls, onDefine) {
  const server = new McpServer({ name: "dictionary", version: "1.0.0" });
  const say = (text) => ({ content: [{ type: "text", text }] });
  server.registerTool("define", { inputSchema: z.object({ word: z.string() }) }, async ({ word }) => {
    calls.push(word);
    await onDefine(word);
    return { ...say(`${word}: a word`), isError: word === "xyzzy" };
  });
  const sums = {
    inputSchema: z.object({ a: z.number(), b: z.number() }),
    outputSchema: z.object({ sum: z.number() }),
  };
  server.registerTool("add", sums, ({ a, b }) => {
    calls.push([a, b]);
    return { ...say(JSON.stringify({ sum: a + b })), structuredContent: { sum: a + b } };
  });
  return server;
}

const listeners = {
  current: (create) => toNodeHandler(createMcpHandler(create)),

  /** The revisions of 2025, with sessions. */
  sessions: (create, sessions) => async (request, response) => {
    const id = request.headers["mcp-session-id"];
    if (id && !sessions.has(id)) return response.writeHead(404).end();
    const transport =
      sessions.get(id) ??
      new NodeStreamableHTTPServerTransport({
        sessionIdGenerator: randomUUID,
        onsessioninitialized: (newId) => void sessions.set(newId, transport),
        onsessionclosed: (oldId) => void sessions.delete(oldId),
      });
    if (!id) await create().connect(transport);
    await transport.handleRequest(request, response);
  },

  /** HTTP+SSE of 2024, whose server transport the SDK no longer has. */
  sse: (create, sessions) => async (request, response) => {
    if (request.method === "POST") {
      const transport = sessions.get(request.url);
      if (transport) transport.onmessage(await json(request));
      return response.writeHead(transport ? 202 : 405).end();
    }
    const path = `/messages/${randomUUID()}`;
    const send = async (message) => void response.write(`data: ${JSON.stringify(message)}\n\n`);
    sessions.set(path, { send, start: async () => {}, close: async () => {} });
    await create().connect(sessions.get(path));
    response
      .writeHead(200, { "content-type": "text/event-stream" })
      .write(`event: endpoint\ndata: ${path}\n\n`);
  },
};

/** A server on the official SDK with the tools `define` and `add`, and its `server.json`. */
export async function startMcp(kind = "current", { onDefine = () => {}, remote = {} } = {}) {
  const [calls, sessions] = [[], new Map()];
  const server = await startHttp(listeners[kind](() => dictionary(calls, onDefine), sessions));
  const remotes = [{ type: kind === "sse" ? "sse" : "streamable-http", url: `${server.url}/mcp`, ...remote }];
  const document = mcpServer("test.example/dictionary", { description: "A dictionary of words", remotes });
  return { ...server, calls, sessions, document };
}
