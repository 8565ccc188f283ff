import { ProtocolError, SdkError, SdkHttpError, SseError, type Tool } from "@modelcontextprotocol/client";
import { LRUCache } from "lru-cache";
import { isObject } from "../../description/json-value.js";
import { NetworkError } from "../../network/network-error.js";
import type { Answer, Driver, Operation, Request } from "../calling/driver.js";
import { beforeSending, type Failure, rejection, toFailure, Unfit, unsuitable } from "../calling/failure.js";
import { chooseOperation, inputFor } from "../calling/input.js";
import type { Line } from "../calling/line.js";
import { skillOf } from "../calling/target.js";
import { partsOfResult } from "./content.js";
import { Session } from "./session.js";

const MAX_SESSIONS = 200;
/** How servers turn away a session that they do not know, before any tool runs. */
const UNKNOWN_SESSION_STATUSES: unknown[] = [400, 404];

export class McpDriver implements Driver {
  readonly #sessions = new LRUCache<string, Session>({
    max: MAX_SESSIONS,
    disposeAfter: (session) => session.retire(),
  });

  async send(line: Line, request: Request, signal: AbortSignal): Promise<Answer> {
    const session = this.#sessionFor(line);
    const mayBeForgotten = session.isUsed && session.hasId;
    try {
      return await session.during(() => callTool(session, line, request, signal), signal);
    } catch (error) {
      const failure = explain(error);
      if (failure instanceof Unfit || error instanceof ProtocolError) throw failure;
      session.retire();
      if (!mayBeForgotten || !UNKNOWN_SESSION_STATUSES.includes(failure.httpStatus)) throw failure;
      return this.send(line, request, signal);
    } finally {
      session.isUsed = true;
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.#sessions.values()].map((session) => session.close()));
  }

  #sessionFor(line: Line): Session {
    const key = line.identity;
    const known = this.#sessions.get(key);
    if (known) return known;
    const session: Session = new Session(line, () => {
      if (this.#sessions.peek(key) === session) this.#sessions.delete(key);
    });
    this.#sessions.set(key, session);
    return session;
  }
}

async function callTool(
  session: Session,
  line: Line,
  { parts }: Request,
  signal: AbortSignal,
): Promise<Answer> {
  const { skillId } = line.target;
  const tools = await session.tools(skillId).catch((error) => {
    throw beforeSending(explain(error));
  });
  const { tool, ...operation } = chooseOperation(
    tools.map((one) => operationOf(one, line)),
    skillId,
    parts,
  );
  const input = inputFor(operation, parts);
  if (!isObject(input))
    throw new Unfit(unsuitable(`needs an object for "${tool.name}"`, "Give its arguments by name."));
  const result = await session.call(tool, input, signal);
  return { state: result.isError ? "failed" : "completed", parts: partsOfResult(result), operation };
}

/** The live server knows its schemas best. */
function operationOf(tool: Tool, { target }: Line): Operation & { tool: Tool } {
  const { name: skillId, inputSchema, outputSchema = skillOf({ ...target, skillId })?.outputSchema } = tool;
  return { skillId, inputSchema, outputSchema, tool };
}

function explain(error: unknown): Failure {
  if (error instanceof ProtocolError) return rejection(error, { rpcCode: error.code });
  if (error instanceof SdkHttpError) return rejection(error, { httpStatus: error.status });
  if (error instanceof SseError) return rejection(error, { httpStatus: error.code });
  // The SDK wraps what its first request meets, the guard's refusal included.
  const cause = isObject(error) && (error.cause ?? (isObject(error.data) && error.data.cause));
  return toFailure(cause instanceof NetworkError && error instanceof SdkError ? cause : error);
}
