import { createContext, Script } from "node:vm";
import type { ErrorObject } from "ajv";
import { LRUCache } from "lru-cache";
import { type FieldError, HuangyeError, messageOf, pointerTo } from "../errors.js";
import type { JsonObject } from "./model.js";
import { type Compile, loadCompiler } from "./schema-compiler.js";

const TIME_LIMIT_MS = 1000;
const MAX_ERRORS = 20;

// Without these keywords, the work is at most the schema's size times the value's.
const COSTLY_KEYWORDS = /"(\$ref|\$dynamicRef|\$recursiveRef|pattern|patternProperties|format|uniqueItems)":/;
const SMALL_SCHEMA_CHARACTERS = 4096;

type Check = (value: unknown) => FieldError[];

const checksByText = new LRUCache<string, Check>({
  max: 1000,
  maxSize: 16 * 1024 * 1024,
  sizeCalculation: (_check, text) => text.length,
});
let compile: Compile | undefined;

/**
 * What is wrong with a value by a publisher's JSON Schema (draft 07, 2019-09 or 2020-12); nothing if it fits.
 * Throws `invalid_document` if the schema cannot be compiled, or needs more than a second.
 */
export function checkAgainst(schema: JsonObject, value: unknown): FieldError[] {
  const text = JSON.stringify(schema);
  const check = checksByText.get(text) ?? prepare(text);
  checksByText.set(text, check);
  return check(value);
}

function prepare(text: string): Check {
  compile ??= loadCompiler();
  const compiler = compile;
  try {
    const validate = withinTimeLimit(() => compiler(JSON.parse(text)));
    const check: Check = (value) =>
      validate(value) ? [] : (validate.errors ?? []).slice(0, MAX_ERRORS).map(toFieldError);
    const isCheap = text.length <= SMALL_SCHEMA_CHARACTERS && !COSTLY_KEYWORDS.test(text);
    return isCheap ? check : (value) => withinTimeLimit(() => check(value));
  } catch (error) {
    return () => {
      throw error;
    };
  }
}

// Only a script can be interrupted in the middle of synchronous work, so the work is called from one.
const script = new Script("work()");
let context: { work?: () => unknown } | undefined;

function withinTimeLimit<T>(work: () => T): T {
  context ??= createContext();
  context.work = work;
  try {
    return script.runInContext(context, { timeout: TIME_LIMIT_MS });
  } catch (cause) {
    const timedOut = (cause as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
    const reason = timedOut ? `it needs more than ${TIME_LIMIT_MS} ms` : messageOf(cause);
    throw new HuangyeError("invalid_document", `The JSON Schema cannot be used: ${reason}.`, { cause });
  } finally {
    context.work = undefined;
  }
}

function toFieldError({ instancePath, keyword, params, message = "is not valid" }: ErrorObject): FieldError {
  const at = (property: string) => instancePath + pointerTo([property]);
  if (keyword === "required") return { pointer: at(params.missingProperty), message: "is required" };
  const extra: string | undefined = params.additionalProperty ?? params.unevaluatedProperty;
  if (extra !== undefined) return { pointer: at(extra), message: "is not allowed" };
  const choices = keyword === "enum" ? `: ${JSON.stringify(params.allowedValues)}` : "";
  return { pointer: instancePath, message: message + choices };
}
