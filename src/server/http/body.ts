import { decodeText } from "../../description/text.js";
import { HuangyeError, messageOf } from "../../errors.js";
import { enforceLimit, type Limits } from "../../limits.js";
import type { HttpContext } from "./gate.js";

/** Stops reading as soon as the body is known to be past its limit. */
export async function readText(
  { env: { incoming } }: HttpContext,
  limits: Limits,
  limit: keyof Limits = "documentBytes",
): Promise<string> {
  enforceLimit(limits, limit, Number(incoming.headers["content-length"] ?? 0));
  const chunks: Buffer[] = [];
  let size = 0;
  await new Promise<void>((resolve, reject) => {
    incoming.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size <= limits[limit]) chunks.push(chunk);
      else resolve();
    });
    incoming.on("end", resolve);
    incoming.on("error", () => reject(new HuangyeError("invalid_request", "The request was cut short.")));
  });
  enforceLimit(limits, limit, size);
  return decodeText(Buffer.concat(chunks));
}

/** An empty body counts as an empty object. */
export function parseJsonObject(text: string): Record<string, unknown> {
  let value: unknown;
  try {
    // trim() also drops a BOM.
    value = JSON.parse(text.trim() || "{}");
  } catch (error) {
    throw new HuangyeError("invalid_request", `The body is not JSON: ${messageOf(error)}`);
  }
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw new HuangyeError("invalid_request", "The body must be a JSON object.");
  }
  return value as Record<string, unknown>;
}
