import { z } from "zod";
import { HuangyeError } from "../../errors.js";
import type { HttpContext } from "./gate.js";

/** A repeated parameter gives a list. */
export function queryOf({ env: { incoming } }: HttpContext): Record<string, string | string[]> {
  const target = incoming.url ?? "";
  const start = target.indexOf("?");
  if (start < 0) return {};
  const parameters = new URLSearchParams(target.slice(start));
  const query: Record<string, string | string[]> = Object.create(null);
  for (const [name, value] of parameters) {
    if (value.includes("\uFFFD")) {
      throw new HuangyeError(
        "invalid_request",
        `The parameter ${name} is not UTF-8. Percent-encode it as UTF-8.`,
      );
    }
    query[name] = name in query ? [query[name] as string, value].flat() : value;
  }
  return query;
}

/** A query holds only text. What is no number or boolean stays text, for the schema to refuse. */
export function typedQuery(
  schema: z.ZodObject,
  query: Record<string, string | string[]>,
): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(query).map(([name, value]) => {
      const field: unknown = schema.shape[name];
      const type = field instanceof z.ZodOptional ? field.unwrap() : field;
      if (type instanceof z.ZodNumber && /^-?\d+(\.\d+)?$/.test(String(value))) return [name, Number(value)];
      if (type instanceof z.ZodBoolean && /^(true|false)$/i.test(String(value)))
        return [name, /^t/i.test(String(value))];
      return [name, value];
    }),
  );
}
