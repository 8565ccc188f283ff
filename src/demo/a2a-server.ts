import { randomUUID } from "node:crypto";
import { A2A_VERSION_HEADER, AGENT_CARD_PATH, AgentCard, Message } from "@a2a-js/sdk";
import {
  AgentEvent,
  type AgentExecutor,
  DefaultRequestHandler,
  InMemoryTaskStore,
  JsonRpcTransportHandler,
  ServerCallContext,
} from "@a2a-js/sdk/server";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { startServer, stopServer } from "../network/http-server.js";
import type { CampusAgent } from "./campus-agent.js";

const MAX_REQUEST_BYTES = 64 * 1024;

export interface RunningAgent {
  card: object;
  close(): Promise<void>;
}

/** Serves an agent over A2A 1.0 (JSON-RPC) on a free port. */
export async function serveAgent(agent: CampusAgent, host: string): Promise<RunningAgent> {
  const { server, port } = await startServer(0, host);
  const card = cardOf(agent, `http://${host}:${port}/a2a`);
  const rpc = new JsonRpcTransportHandler(
    new DefaultRequestHandler(AgentCard.fromJSON(card), new InMemoryTaskStore(), executorOf(agent)),
  );
  const app = new Hono()
    .get(`/${AGENT_CARD_PATH}`, (c) => c.json(card))
    .post("/a2a", bodyLimit({ maxSize: MAX_REQUEST_BYTES }), async (c) => {
      const context = new ServerCallContext({ requestedVersion: c.req.header(A2A_VERSION_HEADER) });
      // The card offers no streaming, so the handler gives one response and never a generator.
      return c.json(await rpc.handle(await c.req.text(), context));
    });
  server.on("request", getRequestListener(app.fetch));
  return {
    card,
    close: () => stopServer(server),
  };
}

function cardOf({ name, description, skill }: CampusAgent, url: string) {
  return {
    name,
    description,
    version: "1.0.0",
    supportedInterfaces: [{ url, protocolBinding: "JSONRPC", protocolVersion: "1.0" }],
    capabilities: { streaming: false },
    defaultInputModes: ["text/plain"],
    defaultOutputModes: ["text/plain"],
    skills: [skill],
  };
}

function executorOf(agent: CampusAgent): AgentExecutor {
  return {
    async execute({ userMessage, contextId }, events) {
      const request = userMessage.parts.map(({ content }) =>
        content?.$case === "text" ? content.value : "",
      );
      // NFKC turns full-width digits into plain ones.
      const parts = [{ text: agent.answer(request.join(" ").normalize("NFKC"), new Date()) }];
      events.publish(
        AgentEvent.message(
          Message.fromJSON({ messageId: randomUUID(), contextId, role: "ROLE_AGENT", parts }),
        ),
      );
      events.finished();
    },
    // It answers at once with a message, so there never is a task to cancel.
    cancelTask: async () => {},
  };
}
