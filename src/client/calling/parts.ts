import { z } from "zod";
import { HuangyeError } from "../../errors.js";

export type Part = ({ text: string } | { data: unknown } | { url: string } | { base64: string }) & {
  mediaType?: string;
  filename?: string;
};

/** What a caller says: text, data, a file by `url` or in `base64`, or several of those. */
export type Message = string | Part | readonly (string | Part)[];

const details = { mediaType: z.string().optional(), filename: z.string().optional() };
const Parts = z
  .array(
    z.union([
      z.string().transform((text) => ({ text })),
      z.strictObject({ text: z.string(), ...details }),
      z.strictObject({ data: z.unknown().transform(asJson).nonoptional(), ...details }),
      z.strictObject({ url: z.url(), ...details }),
      z.strictObject({ base64: z.base64(), ...details }),
    ]),
  )
  .min(1);

export function partsOfMessage(message: Message): Part[] {
  const { data } = Parts.safeParse([message].flat());
  if (data) return data;
  throw new HuangyeError(
    "invalid_input",
    "A message is text, { text }, { data }, { url }, { base64 } or a list of those.",
  );
}

/** The value as the agent will see it. It is a copy, so what is checked is also what a later attempt sends. */
export function asJson(value: unknown): unknown {
  const text: string | undefined = JSON.stringify(value);
  return text && JSON.parse(text);
}

export function textOf(parts: Part[]): string {
  return parts.map(textOfPart).join("\n");
}

/** Undefined if there is anything but text. */
export function plainTextOf(parts: Part[]): string | undefined {
  return parts.every((part) => "text" in part) ? textOf(parts) : undefined;
}

function textOfPart(part: Part): string {
  if ("text" in part) return part.text;
  if ("data" in part) return JSON.stringify(part.data, null, 2);
  const details = [part.filename, part.mediaType, "url" in part ? part.url : undefined];
  return `[${["file", ...details].filter(Boolean).join(" ")}]`;
}

/** Undefined if the text is no JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
