import { HuangyeError } from "../../errors.js";
import type { Network } from "../../network/network.js";
import { NetworkError, reasonOf } from "../../network/network-error.js";
import type { Agent } from "../../registry/agent.js";
import type { Plan } from "./plan.js";
import { protocolFor } from "./protocols.js";
import type { Reply } from "./reply.js";
import { type Call, describeTarget, NotSent, type Target } from "./target.js";

const DEFAULT_TIMEOUT_MS = 120_000;

// An SDK's error may quote a whole error page.
const MAX_REASON_LENGTH = 500;

export interface CallSettings extends Pick<Call, "text" | "accept" | "stream"> {
  network: Network;
  timeout?: number;
  signal?: AbortSignal;
}

/** Yields the reply as it grows, from the first target that can be reached. No request is sent twice. */
export async function* callInTurn(
  { targets, alternatives }: Plan,
  call: CallSettings,
): AsyncGenerator<Reply> {
  const misses: Miss[] = [];
  for (const target of targets) {
    try {
      return yield* callOne(target, call);
    } catch (error) {
      if (!(error instanceof NotSent)) throw error;
      misses.push({ target, cause: error.cause });
    }
  }
  throw nobodyReached(misses, alternatives);
}

async function* callOne(target: Target, settings: CallSettings): AsyncGenerator<Reply> {
  const { timeout = DEFAULT_TIMEOUT_MS, signal: cancel, ...call } = settings;
  const driver = await protocolFor(target.endpoint)?.loadDriver();
  if (!driver) throw new NotSent(`${target.endpoint.protocol} cannot be called`);
  const deadline = AbortSignal.timeout(timeout);
  const signal = cancel ? AbortSignal.any([cancel, deadline]) : deadline;
  try {
    yield* driver(target, { ...call, signal });
  } catch (cause) {
    cancel?.throwIfAborted();
    if (cause instanceof NotSent) throw cause;
    const what = deadline.aborted
      ? `did not finish within ${timeout / 1000} s`
      : `failed: ${reasonOf(cause).slice(0, MAX_REASON_LENGTH)}`;
    throw new HuangyeError(
      "agent_failed",
      `${describeTarget(target)} ${what}. The request may have arrived, so it was not sent again.`,
      { cause },
    );
  }
}

interface Miss {
  target: Target;
  cause: unknown;
}

function nobodyReached(misses: Miss[], alternatives: Agent[]): HuangyeError {
  const isRefusal = ({ cause }: Miss) => cause instanceof NetworkError && cause.code === "address_refused";
  const lines = misses.map((miss) => {
    const what = isRefusal(miss) ? "was not called" : "does not answer";
    return `${describeTarget(miss.target)} ${what} (${reasonOf(miss.cause)}).`;
  });
  if (alternatives.length > 0) {
    lines.push(
      "These fit too, but have other owners. To ask one, give its id:",
      ...alternatives.map(({ id, owner, description }) => `  ${id}  "${description.name}" of ${owner}`),
    );
  }
  const code = misses.every(isRefusal) ? "address_refused" : "agent_unreachable";
  return new HuangyeError(code, lines.join("\n"), { cause: misses[0]?.cause });
}
