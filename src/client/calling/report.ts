import { type ErrorCode, type FieldError, HuangyeError, hasCode } from "../../errors.js";
import type { Agent } from "../../registry/agent.js";
import { CircuitOpen } from "../balancing/track-record.js";
import type { Miss } from "./candidates.js";
import { type Failure, type Obstacle, Unfit } from "./failure.js";
import type { Reply } from "./reply.js";
import { describeTarget, keyOf } from "./target.js";

interface CallErrorDetails extends ErrorOptions, Pick<CallError, "mayHaveArrived"> {
  errors?: FieldError[];
  httpStatus?: number;
  reply?: Reply;
}

/** A request that was meant for an agent, and brought no result. */
export class CallError extends HuangyeError {
  /** False only if no agent has the request, so that it is safe to make again. */
  readonly mayHaveArrived: boolean;
  /** The status that an agent answered with. */
  readonly httpStatus: number | undefined;
  /** What the agent said in place of a valid output. Its handle continues the conversation. */
  readonly reply: Reply | undefined;

  constructor(
    code: ErrorCode,
    message: string,
    { mayHaveArrived, httpStatus, reply, ...options }: CallErrorDetails,
  ) {
    super(code, message, options);
    this.mayHaveArrived = mayHaveArrived;
    this.httpStatus = httpStatus;
    this.reply = reply;
  }
}

export interface Blocked {
  agent: Agent;
  obstacle: Obstacle;
}

export function reportObstacles(blocked: Blocked[]): CallError {
  const lines = new Set(blocked.map(describeBlocked));
  const { code = "unsuitable_agent", errors } = blocked[0]?.obstacle ?? {};
  const message =
    lines.size === 1 ? [...lines].join() : ["No agent can take this request:", ...lines].join("\n  ");
  return new CallError(code, message, { mayHaveArrived: false, errors });
}

export function reportMisses(all: Miss[], alternatives: Agent[] = []): CallError {
  const blocked = all.flatMap(({ target: { agent }, failure }) =>
    failure instanceof Unfit ? [{ agent, obstacle: failure.obstacle }] : [],
  );
  if (blocked.length === all.length) return reportObstacles(blocked);

  const failures = all.map(({ failure }) => failure).filter(({ kind }) => kind !== "unfit");
  const mayHaveArrived = failures.some((failure) => failure.mayHaveArrived);
  const telling =
    failures.findLast(({ kind }) => kind === "refusal") ?? failures.findLast((one) => one.mayHaveArrived);
  const code = codeOf(failures, telling);
  const lines = [...new Map(all.map((miss) => [keyOf(miss.target), describeMiss(miss)])).values()];
  if (code === "circuit_open") lines.push("Every instance is resting. Each is tried again within 30 s.");
  if (code === "agent_failed")
    lines.push("The request may have arrived, and is sent again only if idempotent.");
  if (!mayHaveArrived && alternatives.length > 0) {
    lines.push(
      "These fit too, but have other owners. To ask one, give its id:",
      ...alternatives.map(({ id, owner, description }) => `  ${id}  "${description.name}" of ${owner}`),
    );
  }
  const { httpStatus, cause } = telling ?? failures[0] ?? {};
  return new CallError(code, lines.join("\n"), { mayHaveArrived, httpStatus, cause });
}

function codeOf(failures: Failure[], telling: Failure | undefined): ErrorCode {
  if (telling) return telling.kind === "fault" ? "agent_failed" : "agent_refused";
  if (failures.every(wasResting)) return "circuit_open";
  return failures.every(wasGuarded) ? "address_refused" : "agent_unreachable";
}

function wasResting(failure: Failure): boolean {
  return failure instanceof CircuitOpen;
}

function wasGuarded({ cause }: Failure): boolean {
  return hasCode(cause, "address_refused");
}

function describeBlocked({ agent, obstacle }: Blocked): string {
  return `"${agent.description.name}" ${obstacle.reason}. ${obstacle.fix}`;
}

function describeMiss({ target, failure }: Miss): string {
  if (failure instanceof Unfit) return describeBlocked({ agent: target.agent, obstacle: failure.obstacle });
  return `${describeTarget(target)} ${verdictOn(failure)} (${failure.message}).`;
}

function verdictOn(failure: Failure): string {
  if (wasResting(failure) || (wasGuarded(failure) && !failure.mayHaveArrived)) return "was not called";
  if (failure.kind !== "fault") return "refused the request";
  return failure.mayHaveArrived ? "failed" : "does not answer";
}
