import type { Agent } from "../registry/agent.js";
import { callInTurn } from "./calling/failover.js";
import { follow } from "./calling/follow.js";
import { planCall } from "./calling/plan.js";
import type { Reply } from "./calling/reply.js";
import type { SearchOptions } from "./registry-client.js";
import { FindingClient, type FindingOptions } from "./sources/finding-client.js";

export type HuangyeOptions = FindingOptions;

export interface AskOptions extends SearchOptions {
  /** Gets the answer's text piece by piece, streamed if the agent can. */
  onText?: (text: string, agent: Agent) => void;
  /** How long an agent may take to finish, in milliseconds. Two minutes by default. */
  timeout?: number;
  /** Stops the wait for the agent. */
  signal?: AbortSignal;
}

/** The yellow pages from a caller's side: find an agent, and call it directly. */
export class Huangye extends FindingClient {
  /** Finds the best agent that can take the request, and sends it there. A failed task is a reply too. */
  async ask(text: string, options: AskOptions = {}): Promise<Reply> {
    const { onText, timeout, signal, ...filters } = options;
    const plan = planCall(await this.search(text, filters));
    const accept = [filters.outputType ?? []].flat();
    const call = { text, accept, stream: onText !== undefined, network: this.network, timeout, signal };
    return follow(callInTurn(plan, call), onText);
  }
}
