import type { z } from "zod";
import { agentContracts } from "./agents.js";
import type { EventSource } from "./contract.js";
import { discoveryContracts } from "./discovery.js";
import { livenessContracts } from "./liveness.js";
import { tokenContracts } from "./tokens.js";

/** The operation table. REST, OpenAPI and the client all come from it. */
export const contracts = {
  ...agentContracts,
  ...livenessContracts,
  ...discoveryContracts,
  ...tokenContracts,
};

export type OperationName = keyof typeof contracts;

export const operationNames = Object.keys(contracts) as OperationName[];

export type Input<Name extends OperationName> = z.input<(typeof contracts)[Name]["input"]>;
export type ParsedInput<Name extends OperationName> = z.output<(typeof contracts)[Name]["input"]>;
export type Output<Name extends OperationName> = (typeof contracts)[Name] extends { streams: true }
  ? EventSource<z.output<(typeof contracts)[Name]["output"]>>
  : z.output<(typeof contracts)[Name]["output"]>;
