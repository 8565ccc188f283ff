import { LRUCache } from "lru-cache";
import { isObject } from "../../description/json-value.js";
import type { Answer, Driver, Request, Waiting } from "../calling/driver.js";
import { beforeSending, Failure } from "../calling/failure.js";
import { checkInput } from "../calling/input.js";
import type { Line } from "../calling/line.js";
import { keyOf, skillOf } from "../calling/target.js";
import { Exchange } from "./exchange.js";
import { findRoute, type Route } from "./live-card.js";
import { isLegacy } from "./transports.js";

const ROUTES = { max: 1000, ttl: 5 * 60_000 };

/** JSON-RPC's "method not found" and A2A's "version not supported": the agent did nothing. */
const WRONG_VERSION_CODES: unknown[] = [-32601, -32009];

export class A2aDriver implements Driver {
  /** What the live cards said. An instance that fails has its card read again. */
  readonly #routes = new LRUCache<string, Route>(ROUTES);

  readonly tasks = {
    get: (line: Line, taskId: string, waiting: Waiting, signal: AbortSignal) =>
      this.#exchange(line, signal, (exchange) => exchange.get(taskId, waiting)),
    cancel: (line: Line, taskId: string, signal: AbortSignal) =>
      this.#exchange(line, signal, (exchange) => exchange.cancel(taskId)),
  };

  async send(line: Line, request: Request, signal: AbortSignal): Promise<Answer> {
    const operation = skillOf(line.target);
    const [first, ...others] = request.parts;
    // A later turn answers the agent's question, which the skill's schema does not describe.
    if (operation && !request.taskId && first && "data" in first && others.length === 0) {
      checkInput(operation, first.data);
    }
    return { ...(await this.#exchange(line, signal, (exchange) => exchange.send(request))), operation };
  }

  async #exchange(
    line: Line,
    signal: AbortSignal,
    work: (exchange: Exchange) => Promise<Answer>,
  ): Promise<Answer> {
    const key = `${keyOf(line.target)} ${line.url} ${line.target.agent.description.version}`;
    const run = async (route: Route): Promise<Answer> => {
      const exchange = new Exchange(line, route, signal);
      try {
        const answer = await work(exchange);
        if (this.#routes.get(key) !== route) this.#routes.set(key, route);
        return answer;
      } catch (error) {
        this.#routes.delete(key);
        // Where no card names the version, or one names it wrongly, only its refusal tells an old agent.
        if (isLegacy(route.endpoint) || exchange.hasTask || !WRONG_VERSION_CODES.includes(rpcCodeOf(error))) {
          throw error instanceof Failure ? error : exchange.explain(error, rpcCodeOf(error));
        }
        return run({ ...route, endpoint: { ...route.endpoint, protocolVersion: "0.3" } });
      }
    };
    const route =
      this.#routes.get(key) ??
      (await findRoute(line, signal).catch((error) => {
        throw beforeSending(error);
      }));
    return run(route);
  }
}

function rpcCodeOf(error: unknown): number | undefined {
  if (!isObject(error)) return undefined;
  return typeof error.envelopeCode === "number" ? error.envelopeCode : rpcCodeOf(error.cause);
}
