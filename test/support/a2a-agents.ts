import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { AgentCard, Message, Task, TaskArtifactUpdateEvent, TaskStatusUpdateEvent } from "@a2a-js/sdk";
import * as current from "@a2a-js/sdk/server";
import * as currentExpress from "@a2a-js/sdk/server/express";
import * as legacy from "a2a-sdk-0.3/server";
import * as legacyExpress from "a2a-sdk-0.3/server/express";
import express from "express";
import { onTestFinished } from "vitest";

/** An A2A card in the shape of its version, for an agent that forecasts the weather. */
export function cardFor(url, { version = "1.0", transport = "JSONRPC", streaming = false, ...fields } = {}) {
  const address =
    version === "1.0"
      ? { supportedInterfaces: [{ url, protocolBinding: transport, protocolVersion: version }] }
      : { url, preferredTransport: transport, protocolVersion: version };
  return {
    name: "Weather",
    description: "Gives the weather forecast for a city",
    version: "1.0.0",
    capabilities: { streaming },
    defaultInputModes: ["text/plain"],
    defaultOutputModes: ["text/plain"],
    skills: [{ id: "forecast", name: "Weather forecast", description: "Rain or sun", tags: ["weather"] }],
    ...address,
    ...fields,
  };
}

/**
 * Starts an agent on the official SDK: 1.3 for version 1.0, and the real 0.3 SDK for older ones.
 * `behave(text, say, context)` answers through `say.message`, or `say.task`, `say.chunk` and `say.status`.
 * `cardPath: null` serves no card, `cardUrl` is the address that the live card claims, and `intercept` is
 * a middleware in front of it all.
 */
export async function startAgent({
  behave = (text, say) => say.message(`echo: ${text}`),
  path = "/a2a",
  cardPath = "/.well-known/agent-card.json",
  cardUrl = undefined,
  intercept = (_request, _response, next) => next(),
  ...cardOptions
} = {}) {
  const app = express();
  const server = app.listen(0, "127.0.0.1");
  await once(server, "listening");
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  onTestFinished(close);

  const { port } = server.address();
  const origin = `http://127.0.0.1:${port}`;
  const card = cardFor(cardUrl ?? origin + path, cardOptions);
  const sdk = card.supportedInterfaces ? currentSdk : legacySdk;
  const received = [];
  const messages = [];
  const requests = [];
  const voices = new Map();
  const executor = {
    async execute(context, bus) {
      const text = context.userMessage.parts.map((part) => part.text ?? part.content?.value).join("");
      messages.push(context.userMessage);
      received.push(text);
      const say = sdk.voice(context, bus);
      voices.set(context.taskId, say);
      await behave(text, say, context);
      bus.finished();
    },
    cancelTask: async (taskId) => voices.get(taskId).status("canceled"),
  };
  const { DefaultRequestHandler, InMemoryTaskStore, restHandler, jsonRpcHandler, UserBuilder } = sdk;
  const requestHandler = new DefaultRequestHandler(sdk.card(card), new InMemoryTaskStore(), executor);
  const handler = cardOptions.transport === "HTTP+JSON" ? restHandler : jsonRpcHandler;

  app.use((request, _response, next) => {
    requests.push({ method: request.method, path: request.url, headers: request.headers });
    next();
  }, intercept);
  if (cardPath) app.get(cardPath, (_request, response) => response.json(card));
  app.use(path, handler({ requestHandler, userBuilder: UserBuilder.noAuthentication }));
  return { origin, port, url: origin + path, card, received, messages, requests, close };
}

/** A behaviour of two turns: it asks for a city, and then gives its weather. */
export function askingForCity(text, say, { task }) {
  say.task();
  if (task) say.chunk(`Sunny in ${text}`);
  say.status(...(task ? ["completed"] : ["input-required", "Which city?"]));
}

const currentSdk = {
  ...current,
  ...currentExpress,
  card: AgentCard.fromJSON,
  voice({ taskId, contextId }, bus) {
    const { AgentEvent } = current;
    const partOf = (part) => (typeof part === "string" ? { text: part } : part);
    const message = (parts) => ({
      messageId: randomUUID(),
      contextId,
      role: "ROLE_AGENT",
      parts: parts.map(partOf),
    });
    const status = (state, text) => ({
      state: `TASK_STATE_${state.toUpperCase().replace("-", "_")}`,
      message: text && message([text]),
    });
    return {
      message: (...parts) => bus.publish(AgentEvent.message(Message.fromJSON(message(parts)))),
      task: () =>
        bus.publish(AgentEvent.task(Task.fromJSON({ id: taskId, contextId, status: status("working") }))),
      status(state, text) {
        const update = { taskId, contextId, status: status(state, text) };
        bus.publish(AgentEvent.statusUpdate(TaskStatusUpdateEvent.fromJSON(update)));
      },
      chunk(text, { append = false, artifactId = "answer" } = {}) {
        const update = { taskId, contextId, append, artifact: { artifactId, parts: [{ text }] } };
        bus.publish(AgentEvent.artifactUpdate(TaskArtifactUpdateEvent.fromJSON(update)));
      },
    };
  },
};

const legacySdk = {
  ...legacy,
  ...legacyExpress,
  card: (card) => card,
  voice({ taskId, contextId }, bus) {
    const partsOf = (text) => [{ kind: "text", text }];
    const message = (text) => ({
      kind: "message",
      messageId: randomUUID(),
      contextId,
      role: "agent",
      parts: partsOf(text),
    });
    return {
      message: (text) => bus.publish(message(text)),
      task: () => bus.publish({ kind: "task", id: taskId, contextId, status: { state: "working" } }),
      status(state, text) {
        const status = { state, message: text && message(text) };
        bus.publish({ kind: "status-update", taskId, contextId, status, final: state !== "working" });
      },
      chunk(text, { append = false, artifactId = "answer" } = {}) {
        const artifact = { artifactId, parts: partsOf(text) };
        bus.publish({ kind: "artifact-update", taskId, contextId, append, artifact });
      },
    };
  },
};
