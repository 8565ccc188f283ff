import { authorize, type Caller } from "../../identity/caller.js";
import {
  contracts,
  type Input,
  type OperationName,
  type Output,
  type ParsedInput,
} from "../contracts/index.js";
import { parseInput } from "../contracts/problem.js";
import { agentHandlers } from "./agents.js";
import type { Handlers, Registry } from "./context.js";
import { discoveryHandlers } from "./discovery.js";
import { livenessHandlers } from "./liveness.js";
import { tokenHandlers } from "./tokens.js";

const handlers: Handlers = { ...agentHandlers, ...livenessHandlers, ...discoveryHandlers, ...tokenHandlers };

export interface CallOptions {
  caller: Caller | undefined;
  unpaged?: boolean;
}

/** The one way into a registry: every route and door comes through here. */
export async function callOperation<Name extends OperationName>(
  registry: Registry,
  name: Name,
  input: Input<Name>,
  { caller, unpaged }: CallOptions,
): Promise<Output<Name>> {
  const contract = contracts[name];
  const context = { ...registry, caller: authorize(caller, contract.access), unpaged };
  return handlers[name](parseInput(contract.input, input) as ParsedInput<Name>, context) as Output<Name>;
}
