import { z } from "zod";
import { LabelKey, LabelValue } from "../../description/labels.js";

export const Name = z
  .string()
  .trim()
  .min(1)
  .max(200)
  .regex(/^[^\p{Cc}\p{Cs}]*$/u, "must not hold control characters");

/** A list, or its names joined by commas. */
export const Groups = z
  .union([z.string(), z.array(z.string())])
  .transform((groups) => [groups].flat().flatMap((names) => names.split(/[,，]/)))
  .pipe(z.array(Name).max(100));

export const LabelMap = z.record(LabelKey, LabelValue);
export const LabelPatch = z.record(LabelKey, LabelValue.nullable());
