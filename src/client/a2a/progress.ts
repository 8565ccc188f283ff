import { type Part as A2aPart, type Message, Role, type StreamResponse, TaskState } from "@a2a-js/sdk";
import type { Answer, ReplyState } from "../calling/driver.js";
import type { Part } from "../calling/parts.js";

const states: Partial<Record<TaskState, ReplyState>> = {
  [TaskState.TASK_STATE_SUBMITTED]: "working",
  [TaskState.TASK_STATE_WORKING]: "working",
  [TaskState.TASK_STATE_COMPLETED]: "completed",
  [TaskState.TASK_STATE_INPUT_REQUIRED]: "input-required",
  [TaskState.TASK_STATE_AUTH_REQUIRED]: "auth-required",
  [TaskState.TASK_STATE_FAILED]: "failed",
  [TaskState.TASK_STATE_REJECTED]: "rejected",
  [TaskState.TASK_STATE_CANCELED]: "canceled",
};

/** Folds an agent's messages, tasks and updates into the answer so far. */
export class Progress {
  state: ReplyState = "working";
  contextId?: string;
  taskId?: string;
  readonly #artifacts = new Map<string, Part[]>();
  /** What the agent said with its current state. */
  #remark?: Message;
  #lastWords?: Message;

  apply({ payload }: StreamResponse): void {
    if (!payload) return;
    this.contextId = payload.value.contextId || this.contextId;
    this.taskId = (payload.$case === "task" ? payload.value.id : payload.value.taskId) || this.taskId;
    switch (payload.$case) {
      case "message":
        this.#setStatus({ state: TaskState.TASK_STATE_COMPLETED, message: payload.value });
        break;
      case "task":
        for (const { artifactId, parts } of payload.value.artifacts) {
          this.#artifacts.set(artifactId, joinChunks([], parts));
        }
        this.#lastWords = payload.value.history.findLast(({ role }) => role === Role.ROLE_AGENT);
        this.#setStatus(payload.value.status);
        break;
      case "statusUpdate":
        this.#setStatus(payload.value.status);
        break;
      case "artifactUpdate": {
        const { artifact, append } = payload.value;
        if (!artifact) break;
        const earlier = append ? this.#artifacts.get(artifact.artifactId) : undefined;
        this.#artifacts.set(artifact.artifactId, joinChunks(earlier ?? [], artifact.parts));
      }
    }
  }

  /** The artifacts, then the agent's question or complaint. Notes on progress are no part of an answer. */
  get answer(): Answer {
    const parts = [...this.#artifacts.values()].flat();
    if (this.state === "completed" && parts.length === 0) parts.push(...partsOf(this.#lastWords?.parts));
    if (this.state !== "completed" && this.state !== "working") parts.push(...partsOf(this.#remark?.parts));
    return { state: this.state, parts, contextId: this.contextId, taskId: this.taskId };
  }

  #setStatus(status: { state: TaskState; message: Message | undefined } | undefined): void {
    this.state = (status && states[status.state]) ?? "unknown";
    this.#remark = status?.message;
    this.#lastWords = status?.message ?? this.#lastWords;
  }
}

/** Text that follows text in one artifact is the next chunk of the same passage. */
function joinChunks(earlier: Part[], chunks: A2aPart[]): Part[] {
  const parts = [...earlier];
  for (const part of partsOf(chunks)) {
    const last = parts.at(-1);
    if (last && "text" in last && "text" in part)
      parts.splice(-1, 1, { ...last, text: last.text + part.text });
    else parts.push(part);
  }
  return parts;
}

function partsOf(parts: A2aPart[] = []): Part[] {
  return parts.flatMap(({ content, mediaType, filename }) =>
    content
      ? [{ ...contentOf(content), ...(mediaType && { mediaType }), ...(filename && { filename }) }]
      : [],
  );
}

function contentOf(content: NonNullable<A2aPart["content"]>): Part {
  switch (content.$case) {
    case "text":
      return { text: content.value };
    case "data":
      return { data: content.value };
    case "url":
      return { url: content.value };
    case "raw":
      return { base64: content.value.toString("base64") };
  }
}
