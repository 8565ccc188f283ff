import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { SendMessageRequest } from "@a2a-js/sdk";
import { NetworkError } from "../../network/network-error.js";
import type { Reply } from "../calling/reply.js";
import { type Call, NotSent, originsOf, type Target } from "../calling/target.js";
import { findRoute, type Route } from "./live-card.js";
import { Progress } from "./progress.js";
import { sdkClient } from "./sdk-client.js";
import { isLegacy } from "./transports.js";

const FIRST_POLL_MS = 100;
const SLOWEST_POLL_MS = 2000;

/** JSON-RPC's "method not found" and A2A's "version not supported": the agent did nothing. */
const WRONG_VERSION_CODES: unknown[] = [-32601, -32009];

export async function* callA2a(target: Target, call: Call): AsyncGenerator<Reply> {
  const route = await findRoute(target, call).catch((cause) => {
    throw new NotSent(cause);
  });
  const progress = new Progress();
  try {
    yield* converse(target, route, call, progress);
  } catch (error) {
    // Where no card names the version, or one names it wrongly, only its refusal tells an old agent.
    if (isLegacy(route.endpoint) || progress.taskId || !isWrongVersion(error)) throw error;
    const endpoint = { ...route.endpoint, protocolVersion: "0.3" };
    yield* converse(target, { ...route, endpoint }, call, progress);
  }
}

async function* converse(
  { agent }: Target,
  route: Route,
  call: Call,
  progress: Progress,
): AsyncGenerator<Reply> {
  const { signal } = call;
  const streaming = route.streaming && call.stream;
  const client = await sdkClient({ ...route, streaming }, call.network, originsOf(agent));
  const reply = (): Reply => {
    const { state, answer, contextId, taskId } = progress;
    const handle = { agentId: agent.id, endpoint: route.endpoint, contextId, taskId };
    return { agent, state, ...answer, handle };
  };

  try {
    // Without streaming, the SDK sends a plain message and yields its one result.
    for await (const event of client.sendMessageStream(requestFor(call), { signal })) {
      progress.apply(event);
      yield reply();
      if (progress.state !== "working") return;
    }
  } catch (error) {
    if (error instanceof NetworkError && !error.mayHaveArrived) throw new NotSent(error);
    // A task outlives a stream that was cut, so it can still be asked for.
    if (!progress.taskId) throw error;
  }

  const id = progress.taskId;
  if (!id) throw new Error("its stream ended without an answer");
  for (let wait = FIRST_POLL_MS; progress.state === "working"; wait = Math.min(wait * 2, SLOWEST_POLL_MS)) {
    await sleep(wait, undefined, { signal });
    const task = await client.getTask({ id, tenant: "" }, { signal });
    progress.apply({ payload: { $case: "task", value: task } });
    yield reply();
  }
}

function requestFor({ text, accept }: Call): SendMessageRequest {
  return SendMessageRequest.fromJSON({
    message: { messageId: randomUUID(), role: "ROLE_USER", parts: [{ text }] },
    configuration: { acceptedOutputModes: accept },
  });
}

function isWrongVersion(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  return "envelopeCode" in error
    ? WRONG_VERSION_CODES.includes(error.envelopeCode)
    : isWrongVersion(error.cause);
}
