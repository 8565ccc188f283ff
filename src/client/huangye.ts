import { agentCodeOf } from "../description/identity-code.js";
import { compact, isObject } from "../description/json-value.js";
import type { Filters } from "../discovery/filter-schema.js";
import { HuangyeError } from "../errors.js";
import type { Agent } from "../registry/agent.js";
import { unlessAborted } from "../unless-aborted.js";
import { LOOKUP_PATIENCE_MS, type Plan } from "./calling/candidates.js";
import { Courier, type Delivered, type Terms, type Visit } from "./calling/courier.js";
import type { Answer, Driver, Request } from "./calling/driver.js";
import { Unfit, unsuitable } from "./calling/failure.js";
import { type Handle, readHandle, targetOf } from "./calling/handle.js";
import { offersOf } from "./calling/offers.js";
import {
  type AskOptions,
  type CallOptions,
  type GetOptions,
  type Patience,
  type SendOptions,
  splitOptions,
} from "./calling/options.js";
import { outputOf } from "./calling/output.js";
import { asJson, type Message, partsOfMessage } from "./calling/parts.js";
import { Planner } from "./calling/plan.js";
import { type Reply, replyOf } from "./calling/reply.js";
import { type FunctionTool, functionTools, type ToolOptions } from "./llm/tools.js";
import { loadBindings, type SecretsOption } from "./secrets/bindings.js";
import { FindingClient, type FindingOptions } from "./sources/finding-client.js";

export interface HuangyeOptions extends FindingOptions {
  /** Which agent, at which origin, gets which secret. By default `HUANGYE_SECRETS`. */
  secrets?: SecretsOption;
}

type Tasks = NonNullable<Driver["tasks"]>;

/** The yellow pages from a caller's side: find an agent, and call it directly. */
export class Huangye extends FindingClient {
  readonly #courier: Courier;

  constructor(options: HuangyeOptions = {}) {
    super(options);
    this.#courier = new Courier(this.network, loadBindings(options.secrets));
  }

  /** Calls a capability by its name, and returns its output. Both ways are checked against its schemas. */
  async call<Output = unknown>(
    capability: string,
    input: unknown = {},
    options: CallOptions = {},
  ): Promise<Output> {
    const [terms, { path, ...filters }] = splitOptions(options);
    const parts = [{ data: asJson(input) ?? null }];
    const find = () => offersOf(capability, filters, (wanted) => this.lookup(wanted));
    const plan = new Planner(this.#courier, terms.prefer).forInstances(find, capability);
    return outputOf(await this.#send(plan, terms, { parts, path, wait: true })) as Output;
  }

  /** Finds the best agent for the message's text, and sends it the message. A failed task is a reply too. */
  async ask(message: Message, options: AskOptions = {}): Promise<Reply> {
    const [terms, { tool, ...query }] = splitOptions(options);
    const parts = partsOfMessage(message);
    const text = parts.flatMap((part) => ("text" in part ? part.text : [])).join("\n");
    if (!text) throw new HuangyeError("invalid_input", "`ask` needs some text to find an agent by.");
    const search = () => this.search(text, query);
    const plan = new Planner(this.#courier, terms.prefer).forResults(search, parts, tool);
    const accept = [query.outputType ?? []].flat();
    return toReply(await this.#send(plan, terms, { parts, accept, wait: terms.wait ?? true }));
  }

  /** Starts a conversation with an instance, or with the agent of an identity code; with a handle, goes on with one. */
  async send(to: Agent | string | Handle, message: Message, options: SendOptions = {}): Promise<Reply> {
    const { capability, prefer, wait = true } = options;
    const request = { parts: partsOfMessage(message), wait };
    if (typeof to === "string" || isRecord(to)) {
      const find = async () => (typeof to === "string" ? this.#instancesOf(to, options.filters) : [to]);
      const plan = new Planner(this.#courier, prefer).forInstances(find, capability);
      return toReply(await this.#send(plan, options, request));
    }
    const handle = readHandle(to);
    // A task that has ended takes no more messages, but its context does.
    const isOpen = handle.state === "input-required" || handle.state === "auth-required";
    const turn = { ...request, contextId: handle.contextId, taskId: isOpen ? handle.taskId : undefined };
    const plan = this.#planFor(handle, capability);
    return toReply(await this.#send(plan, { ...options, pinned: true }, turn));
  }

  /** The record of an id. */
  override get(id: string): Promise<Agent>;
  /** The task of a handle, as it is now. */
  override get(handle: Handle, options?: GetOptions): Promise<Reply>;
  override get(what: string | Handle, options: GetOptions = {}): Promise<Agent | Reply> {
    if (typeof what === "string") return super.get(what);
    return this.#onTask(what, options, (tasks, taskId, { line, signal, onProgress }) =>
      tasks.get(line, taskId, { wait: options.wait ?? false, onProgress }, signal),
    );
  }

  /** Asks the agent to cancel the task of a handle. */
  cancel(handle: Handle, options: Patience = {}): Promise<Reply> {
    return this.#onTask(handle, options, (tasks, taskId, { line, signal }) =>
      tasks.cancel(line, taskId, signal),
    );
  }

  /** Finding and sending as function-calling tools for an LLM. */
  tools(options: ToolOptions = {}): FunctionTool[] {
    return functionTools(this, options);
  }

  override async close(): Promise<void> {
    await this.#courier.close();
    await super.close();
  }

  #send(plan: Promise<Plan>, terms: Terms, request: Request): Promise<Delivered> {
    return this.#courier.carry(plan, terms, ({ driver, line, signal, onProgress }) =>
      driver.send(line, { ...request, onProgress }, signal),
    );
  }

  async #onTask(
    given: Handle,
    options: GetOptions,
    work: (tasks: Tasks, taskId: string, visit: Visit) => Promise<Answer>,
  ): Promise<Reply> {
    const handle = readHandle(given);
    const terms = { ...options, pinned: true, idempotent: true };
    const delivered = await this.#courier.carry(this.#planFor(handle), terms, (visit) => {
      const { tasks } = visit.driver;
      if (tasks && handle.taskId) return work(tasks, handle.taskId, visit);
      throw new Unfit(unsuitable("has no task for this handle", "Its reply was complete when it came."));
    });
    return toReply(delivered);
  }

  async #instancesOf(id: string, filters: Filters = {}): Promise<Agent[]> {
    const code = id.toUpperCase();
    // The filters may have an id of their own, which must hold too.
    const agents = (await this.lookup({ id, ...compact(filters) })).filter((agent) =>
      [agent.id, agentCodeOf(agent.id)].includes(code),
    );
    if (agents.length > 0) return agents;
    throw new HuangyeError("no_match", `No live agent has the id ${id}.`);
  }

  async #planFor(handle: Handle, capability?: string): Promise<Plan> {
    const lookup = this.lookup({ id: agentCodeOf(handle.agentId) || handle.agentId });
    const instances = await unlessAborted(lookup, AbortSignal.timeout(LOOKUP_PATIENCE_MS)).catch(() => []);
    const target = targetOf(
      handle,
      instances.find(({ id }) => id === handle.agentId),
    );
    const targets = [{ ...target, skillId: capability ?? target.skillId }];
    return { targets, refresh: async () => targets };
  }
}

function isRecord(to: Agent | Handle): to is Agent {
  return isObject(to) && "description" in to;
}

function toReply({ target, answer }: Delivered): Reply {
  return replyOf(target, answer);
}
