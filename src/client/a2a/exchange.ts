import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { SendMessageRequest, type Task } from "@a2a-js/sdk";
import type { Client } from "@a2a-js/sdk/client";
import { NetworkError } from "../../network/network-error.js";
import type { Answer, Request, Waiting } from "../calling/driver.js";
import { Failure, rejection, toFailure } from "../calling/failure.js";
import type { Line } from "../calling/line.js";
import type { Part } from "../calling/parts.js";
import type { Route } from "./live-card.js";
import { Progress } from "./progress.js";
import { sdkClient } from "./sdk-client.js";

const FIRST_POLL_MS = 100;
const SLOWEST_POLL_MS = 2000;

/** One request to an A2A agent, with the polls that follow it. */
export class Exchange {
  readonly #line: Line;
  readonly #route: Route;
  readonly #signal: AbortSignal;
  readonly #progress = new Progress();
  /** The SDK's errors do not all carry it. */
  #httpStatus: number | undefined;

  constructor(line: Line, route: Route, signal: AbortSignal) {
    this.#line = line;
    this.#route = route;
    this.#signal = signal;
  }

  get hasTask(): boolean {
    return this.#progress.taskId !== undefined;
  }

  async send(request: Request): Promise<Answer> {
    const { wait, onProgress } = request;
    const streaming = this.#route.streaming && wait && onProgress !== undefined;
    const client = await this.#client(streaming);
    const progress = this.#progress;
    const message = requestFor(request, this.#line.target.skillId);
    try {
      // Without streaming, the SDK sends a plain message and yields its one result.
      for await (const event of client.sendMessageStream(message, { signal: this.#signal })) {
        progress.apply(event);
        // The stream of a later turn may open with the task as the last turn left it.
        if (streaming && request.taskId && event.payload?.$case === "task") continue;
        onProgress?.(progress.answer);
        if (progress.state !== "working") break;
      }
    } catch (error) {
      // A task outlives a stream that was cut, so it can still be asked for.
      if (!this.hasTask) throw error;
    }
    return this.#follow(client, request);
  }

  async get(id: string, waiting: Waiting): Promise<Answer> {
    const client = await this.#client(false);
    this.#note(await client.getTask({ id, tenant: "" }, { signal: this.#signal }));
    waiting.onProgress?.(this.#progress.answer);
    return this.#follow(client, waiting);
  }

  async cancel(id: string): Promise<Answer> {
    const client = await this.#client(false);
    this.#note(await client.cancelTask({ id, tenant: "", metadata: undefined }, { signal: this.#signal }));
    return this.#progress.answer;
  }

  explain(error: unknown, rpcCode: number | undefined): Failure {
    const failure =
      error instanceof NetworkError
        ? toFailure(error)
        : rejection(error, { httpStatus: this.#httpStatus, rpcCode });
    if (!this.hasTask) return failure;
    // A poll that could not connect says nothing about the message, which the task shows to have arrived.
    return new Failure(failure.kind, failure.message, { ...failure, cause: error, mayHaveArrived: true });
  }

  async #follow(client: Client, { wait, onProgress }: Waiting): Promise<Answer> {
    const progress = this.#progress;
    const signal = this.#signal;
    for (
      let pause = FIRST_POLL_MS;
      progress.state === "working";
      pause = Math.min(pause * 2, SLOWEST_POLL_MS)
    ) {
      const id = progress.taskId;
      if (!id) throw new Error("its stream ended without an answer");
      if (!wait) break;
      await sleep(pause, undefined, { signal });
      this.#note(await client.getTask({ id, tenant: "" }, { signal }));
      onProgress?.(progress.answer);
    }
    return progress.answer;
  }

  #note(task: Task): void {
    this.#progress.apply({ payload: { $case: "task", value: task } });
  }

  #client(streaming: boolean): Promise<Client> {
    return sdkClient({ ...this.#route, streaming }, async (url, init) => {
      this.#httpStatus = undefined;
      const response = await this.#line.fetch(url, init);
      if (!response.ok) this.#httpStatus = response.status;
      return response;
    });
  }
}

function requestFor(
  { parts, accept, wait, contextId, taskId }: Request,
  skillId?: string,
): SendMessageRequest {
  return SendMessageRequest.fromJSON({
    message: {
      messageId: randomUUID(),
      role: "ROLE_USER",
      parts: parts.map(toA2aPart),
      contextId,
      taskId,
      // A2A has no field for the skill, so this is a hint that an agent may ignore.
      metadata: skillId && { skillId },
    },
    configuration: { acceptedOutputModes: accept, returnImmediately: !wait },
  });
}

function toA2aPart(part: Part): object {
  if (!("base64" in part)) return part;
  const { base64, ...details } = part;
  return { raw: base64, ...details };
}
