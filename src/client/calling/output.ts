import type { JsonObject } from "../../description/model.js";
import { checkAgainst } from "../../description/schema-check.js";
import { type ErrorCode, type FieldError, messageOf } from "../../errors.js";
import type { Delivered } from "./courier.js";
import { describeFaults } from "./input.js";
import { type Part, parseJson, plainTextOf, textOf } from "./parts.js";
import { replyOf } from "./reply.js";
import { CallError } from "./report.js";
import { describeTarget } from "./target.js";

/** The capability's own result in an answer, checked against its schema. */
export function outputOf({ target, answer, quote }: Delivered): unknown {
  function failed(code: ErrorCode, what: string, errors?: FieldError[]): CallError {
    const details = { mayHaveArrived: true, reply: replyOf(target, answer), errors };
    return new CallError(code, `${describeTarget(target)} ${what}.`, details);
  }

  const { state, parts, operation } = answer;
  if (state !== "completed") {
    const code = state === "failed" || state === "unknown" ? "agent_failed" : "agent_refused";
    throw failed(
      code,
      `left the call in the state ${state} (${quote(textOf(parts)) || "it gave no reason"})`,
    );
  }
  const schema = operation?.outputSchema;
  const output = valueIn(parts, schema);
  const errors = schema ? faultsIn(output, schema) : [];
  if (errors.length === 0) return output;
  throw failed(
    "invalid_output",
    `gave an output that its schema does not allow: ${quote(describeFaults(errors))}`,
    errors,
  );
}

/** The last data part; or else the text; or else, where there are files, all parts. */
function valueIn(parts: Part[], schema: JsonObject | undefined): unknown {
  const data = parts.findLast((part) => "data" in part);
  if (data || parts.length === 0) return data?.data;
  const text = plainTextOf(parts);
  if (text === undefined) return parts;
  // Many agents that promise an object send it as JSON text.
  const promisesData = schema !== undefined && ![schema.type].flat().includes("string");
  return (promisesData ? parseJson(text) : undefined) ?? text;
}

function faultsIn(output: unknown, schema: JsonObject): FieldError[] {
  try {
    return checkAgainst(schema, output);
  } catch (error) {
    return [{ pointer: "", message: `cannot be checked. ${messageOf(error)}` }];
  }
}
