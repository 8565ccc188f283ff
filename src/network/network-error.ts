import { HuangyeError, messageOf } from "../errors.js";

export class NetworkError extends HuangyeError {
  /** False only if it is certain that no byte of the request left, so that sending it elsewhere is safe. */
  readonly mayHaveArrived: boolean;

  constructor(
    code: "address_refused" | "agent_unreachable" | "limit_exceeded",
    message: string,
    { mayHaveArrived, ...options }: ErrorOptions & { mayHaveArrived: boolean },
  ) {
    super(code, message, options);
    this.mayHaveArrived = mayHaveArrived;
  }
}

/** What went wrong, from under the wrappers that only say "fetch failed". */
export function reasonOf(error: unknown): string {
  if (error instanceof AggregateError) return error.errors.map(reasonOf).join(", ");
  if (error instanceof TypeError && error.cause) return reasonOf(error.cause);
  if (error instanceof Error && error.name === "TimeoutError") return "no answer in time";
  return messageOf(error).replace(/\.$/, "");
}
