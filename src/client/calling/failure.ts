import type { FieldError } from "../../errors.js";
import { NetworkError, reasonOf } from "../../network/network-error.js";

/**
 * - `fault`: the instance is down or broken. Only this counts against its circuit breaker.
 * - `busy`: it works, but another instance should take the call.
 * - `refusal`: it does not want this request, and so would its twins.
 * - `unfit`: the request cannot be made to this instance at all.
 */
export type FailureKind = "fault" | "busy" | "refusal" | "unfit";

interface FailureDetails {
  /** False only if it is certain that the agent never got the request. */
  mayHaveArrived: boolean;
  httpStatus?: number;
  cause?: unknown;
}

/** Why one attempt at one instance gave no answer. */
export class Failure extends Error {
  readonly kind: FailureKind;
  readonly mayHaveArrived: boolean;
  readonly httpStatus: number | undefined;

  constructor(kind: FailureKind, reason: string, { mayHaveArrived, httpStatus, cause }: FailureDetails) {
    super(reason, { cause });
    this.kind = kind;
    this.mayHaveArrived = mayHaveArrived;
    this.httpStatus = httpStatus;
  }
}

/** What keeps a request from being made. */
export interface Obstacle {
  code: "unsuitable_agent" | "missing_secret" | "invalid_input";
  /** Follows the agent's name: "speaks grpc, …". */
  reason: string;
  /** A sentence that says what to do about it. */
  fix: string;
  errors?: FieldError[];
}

export function unsuitable(reason: string, fix: string): Obstacle {
  return { code: "unsuitable_agent", reason, fix };
}

export class Unfit extends Failure {
  readonly obstacle: Obstacle;

  constructor(obstacle: Obstacle) {
    super("unfit", obstacle.reason, { mayHaveArrived: false });
    this.obstacle = obstacle;
  }
}

const REQUEST_TIMEOUT = 408;
const TOO_MANY_REQUESTS = 429;
const RPC_INTERNAL_ERROR = -32603;

/** What an agent answered in place of a result: an HTTP status, a JSON-RPC error code, or both. */
export function rejection(cause: unknown, answer: { httpStatus?: number; rpcCode?: number }): Failure {
  const { httpStatus } = answer;
  return new Failure(kindOfAnswer(answer), reasonOf(cause), { mayHaveArrived: true, httpStatus, cause });
}

function kindOfAnswer({ httpStatus = 200, rpcCode }: { httpStatus?: number; rpcCode?: number }): FailureKind {
  if (httpStatus === REQUEST_TIMEOUT || httpStatus === TOO_MANY_REQUESTS) return "busy";
  if (rpcCode !== undefined) return rpcCode === RPC_INTERNAL_ERROR ? "fault" : "refusal";
  return httpStatus >= 400 && httpStatus < 500 ? "refusal" : "fault";
}

/** An error that says nothing else is the instance's fault, and the request may have arrived. */
export function toFailure(cause: unknown): Failure {
  if (cause instanceof Failure) return cause;
  const mayHaveArrived = !(cause instanceof NetworkError) || cause.mayHaveArrived;
  return new Failure("fault", reasonOf(cause), { mayHaveArrived, cause });
}

/** For what goes wrong in a handshake, before the request itself is sent. */
export function beforeSending(error: unknown): Failure {
  const { kind, message, httpStatus, cause } = toFailure(error);
  return new Failure(kind, message, { mayHaveArrived: false, httpStatus, cause });
}
