import type { JsonObject, Skill } from "../../description/model.js";
import { checkAgainst } from "../../description/schema-check.js";
import { type FieldError, HuangyeError, messageOf } from "../../errors.js";

export interface CallContext {
  /** Its body has been read. Its `signal` aborts when the caller goes away. */
  request: Request;
}

/** The input has passed the capability's schema, so a handler may declare its type. */
export type Handler = { handle(input: unknown, context: CallContext): unknown }["handle"];

/** By capability name. */
export type Handlers = Record<string, Handler>;

/** Thrown by a handler, it tells the caller what is wrong with the input. Any other error stays hidden. */
export class InputError extends HuangyeError {
  constructor(message: string, errors?: FieldError[]) {
    super("invalid_request", message, { errors });
  }
}

export interface Capability {
  name: string;
  path: string;
  /** Resolves to the output as JSON text. */
  call(input: unknown, context: CallContext): Promise<string>;
}

export function bindCapabilities(skills: Skill[], handlers: Handlers): Capability[] {
  const declared = skills.map(({ skillId }) => skillId);
  const handled = Object.keys(handlers).filter((name) => typeof handlers[name] === "function");
  const faults = [
    ...declared.filter((name) => !handled.includes(name)).map((name) => `${name} has no handler.`),
    ...handled.filter((name) => !declared.includes(name)).map((name) => `${name} is not in the document.`),
  ];
  if (faults.length > 0) throw new HuangyeError("invalid_request", faults.join(" "));
  return skills.map((skill) => bind(skill, handlers[skill.skillId] as Handler));
}

function bind(
  { skillId: name, path = `/${name}`, inputSchema, outputSchema }: Skill,
  handle: Handler,
): Capability {
  try {
    // A schema that does not compile fails the start, and not the first call.
    for (const schema of [inputSchema, outputSchema]) faultsIn(null, schema);
  } catch (cause) {
    throw new HuangyeError("invalid_document", `${name}: ${messageOf(cause)}`, { cause });
  }
  return {
    name,
    path,
    async call(input, context) {
      const inputFaults = faultsIn(input, inputSchema);
      if (inputFaults.length > 0) throw new InputError(describe("input", inputFaults), inputFaults);
      // What is checked is what the caller gets: a Date is a string by then.
      const output = JSON.stringify(await handle(input, context)) ?? "null";
      const outputFaults = outputSchema ? faultsIn(JSON.parse(output), outputSchema) : [];
      if (outputFaults.length > 0) throw new Error(describe("output", outputFaults));
      return output;
    },
  };
}

function faultsIn(value: unknown, schema?: JsonObject): FieldError[] {
  return schema ? checkAgainst(schema, value) : [];
}

function describe(what: string, faults: FieldError[]): string {
  return `${faults.map(({ pointer, message }) => `${what}${pointer} ${message}`).join("; ")}.`;
}
