import { z } from "zod";
import { HuangyeError, pointerTo } from "../../errors.js";

export const FieldErrors = z.array(
  z.object({ pointer: z.string(), message: z.string() }).meta({ id: "FieldError" }),
);

/** An RFC 9457 problem. */
export const Problem = z
  .object({
    title: z.string(),
    status: z.int(),
    code: z.string().describe("Stable: switch on this, never on the text"),
    detail: z.string(),
    errors: FieldErrors.optional(),
  })
  .meta({ id: "Problem" });
export type Problem = z.infer<typeof Problem>;

export function problemOf({ status, code, message, errors }: HuangyeError): Problem {
  return {
    title: code.replaceAll("_", " "),
    status,
    code,
    detail: message,
    ...(errors.length > 0 && { errors }),
  };
}

const MAX_ERRORS = 20;

/** The input as its schema reads it, or an error that points at each fault. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const { success, data, error } = schema.safeParse(input);
  if (success) return data;
  const errors = error.issues
    .flatMap((issue) => {
      const pointer = pointerTo(issue.path);
      if (issue.code === "unrecognized_keys") {
        return issue.keys.map((key) => ({
          pointer: pointer + pointerTo([key]),
          message: "is not a known field",
        }));
      }
      return {
        pointer,
        message: (issue.code === "invalid_key" && issue.issues[0]?.message) || issue.message,
      };
    })
    .slice(0, MAX_ERRORS);
  const summary = errors
    .map(({ pointer, message }) => `${pointer.slice(1) || "input"}: ${message}`)
    .join("; ");
  throw new HuangyeError("invalid_request", summary, { errors });
}
