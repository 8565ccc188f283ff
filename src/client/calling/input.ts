// From a message to the one JSON value that a plain HTTP skill or an MCP tool takes.
import { asList, asObject } from "../../description/json-value.js";
import type { JsonObject } from "../../description/model.js";
import { checkAgainst } from "../../description/schema-check.js";
import { type FieldError, messageOf } from "../../errors.js";
import type { Operation } from "./driver.js";
import { type Obstacle, Unfit, unsuitable } from "./failure.js";
import { type Part, plainTextOf } from "./parts.js";

const MAX_NAMES_LISTED = 30;

/** The operation of that name or, without a name, the only one that can take the message. */
export function chooseOperation<T extends Operation>(
  offered: T[],
  name: string | undefined,
  parts: Part[],
): T {
  const fits = (operation: T) =>
    name === undefined ? offered.length === 1 || takes(operation, parts) : operation.skillId === name;
  const [only, ...others] = offered.filter(fits);
  if (only && others.length === 0) return only;
  const names = offered.slice(0, MAX_NAMES_LISTED).map(({ skillId }) => skillId);
  throw new Unfit(
    unsuitable(
      name === undefined ? "has no single capability that takes this message" : `has no capability "${name}"`,
      names.length > 0 ? `Name one of these: ${names.join(", ")}.` : "Its publisher must list one.",
    ),
  );
}

/** The message as the operation's input, checked against its schema. */
export function inputFor(operation: Operation, parts: Part[]): unknown {
  const input = toInput(operation, parts);
  if (input === undefined) throw new Unfit(needsOtherInput(operation));
  checkInput(operation, input);
  return input;
}

export function checkInput({ skillId, inputSchema }: Operation, input: unknown): void {
  const errors = inputSchema ? faultsIn(input, inputSchema, skillId) : [];
  if (errors.length === 0) return;
  const reason = `does not take this input for "${skillId}": ${describeFaults(errors)}`;
  throw new Unfit({ code: "invalid_input", reason, fix: "Nothing was sent.", errors });
}

export function describeFaults(errors: FieldError[]): string {
  return errors.map(({ pointer, message }) => `${pointer || "the value"} ${message}`).join("; ");
}

function faultsIn(input: unknown, schema: JsonObject, skillId: string): FieldError[] {
  try {
    return checkAgainst(schema, input);
  } catch (error) {
    throw new Unfit(unsuitable(`has a broken input schema for "${skillId}"`, messageOf(error)));
  }
}

function takes(operation: Operation, parts: Part[]): boolean {
  return toInput(operation, parts) !== undefined;
}

function toInput({ inputSchema }: Operation, parts: Part[]): unknown {
  const [first] = parts;
  if (parts.length === 1 && first && "data" in first) return first.data;
  const text = plainTextOf(parts);
  if (text === undefined) return undefined;
  if (!inputSchema) return { text };
  if (inputSchema.type === "string") return text;
  const field = textFieldOf(inputSchema);
  return field === undefined ? undefined : { [field]: text };
}

/** The one property that is required, or else the only one there is, if it holds free text. */
function textFieldOf(schema: JsonObject): string | undefined {
  const properties = asObject(schema.properties);
  const required = asList(schema.required).map(String);
  const [field, ...others] = required.length > 0 ? required : Object.keys(properties);
  if (field === undefined || others.length > 0) return undefined;
  const { type, format, enum: choices } = asObject(properties[field]);
  return [type].flat().includes("string") && !format && !choices ? field : undefined;
}

function needsOtherInput({ skillId, inputSchema = {} }: Operation): Obstacle {
  const required = asList(inputSchema.required);
  const fields = Object.entries(asObject(inputSchema.properties)).map(([name, property]) => {
    const { type = "any", format = type } = asObject(property);
    return `${name}${required.includes(name) ? "" : "?"}: ${format}`;
  });
  const shape = fields.length > 0 ? `{ ${fields.join(", ")} }` : "one JSON value";
  return unsuitable(`needs ${shape} for "${skillId}"`, "Use `call`, or send that as one data part.");
}
