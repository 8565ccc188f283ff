import { createRequire } from "node:module";
import type { Options, ValidateFunction } from "ajv";
import type { JsonObject } from "./model.js";

const require = createRequire(import.meta.url);

export type Compile = (schema: JsonObject) => ValidateFunction;

/** Loads the libraries at the first check, which an import cannot do for a synchronous caller. */
export function loadCompiler(): Compile {
  const { Ajv }: typeof import("ajv") = require("ajv");
  const { Ajv2019 }: typeof import("ajv/dist/2019.js") = require("ajv/dist/2019.js");
  const { Ajv2020 }: typeof import("ajv/dist/2020.js") = require("ajv/dist/2020.js");
  const addFormats: import("ajv-formats").FormatsPlugin = require("ajv-formats");
  const { RE2JS }: typeof import("re2js") = require("re2js");

  /** RE2 takes linear time. What it lacks, such as lookahead, is left to JavaScript and the time limit. */
  function regExp(pattern: string) {
    try {
      const linear = RE2JS.compile(RE2JS.translateRegExp(pattern));
      // Ajv tells patterns apart by their text.
      return { test: (text: string) => linear.test(text), toString: () => pattern };
    } catch {
      return new RegExp(pattern, /\\[pu]\{/i.test(pattern) ? "u" : "");
    }
  }

  const options: Options = {
    strict: false,
    strictNumbers: true,
    allErrors: true,
    ownProperties: true,
    logger: false,
    // Ajv refuses a keyword of the wrong type without the meta-schema too, which is slow to compile.
    meta: false,
    validateSchema: false,
    inlineRefs: false,
    code: { regExp: Object.assign(regExp, { code: "regExp" }) },
  };

  // Each schema has an Ajv to itself, so that no publisher's `$id` is visible to another.
  const compileAs = (Draft: new (options: Options) => InstanceType<typeof Ajv>, schema: JsonObject) =>
    addFormats(new Draft(options)).compile({ ...schema, $async: false });

  return (schema) => {
    const draft = String(schema.$schema);
    if (draft.includes("draft-0")) return compileAs(Ajv, schema);
    if (draft.includes("2019-09")) return compileAs(Ajv2019, schema);
    try {
      return compileAs(Ajv2020, schema);
    } catch (error) {
      if (schema.$schema !== undefined) throw error;
      // A schema that names no draft may still write a tuple in the old way.
      return compileAs(Ajv, schema);
    }
  };
}
