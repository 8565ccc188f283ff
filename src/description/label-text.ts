import { HuangyeError } from "../errors.js";
import { LabelKey, LabelValue } from "./labels.js";
import type { Labels } from "./model.js";

export function formatLabels(labels: Labels): string {
  return Object.entries(labels)
    .map(([key, value]) => `${key}=${value}`)
    .join(",");
}

/** Reads `env=production,zone=a`. */
export function parseLabels(text: string): Labels {
  const pairs = text.split(/[,，]/).filter((pair) => pair.trim());
  return Object.fromEntries(
    pairs.map((pair) => {
      const [key = "", value, ...rest] = pair.split("=").map((part) => part.trim());
      if (rest.length > 0 || !LabelKey.safeParse(key).success || !LabelValue.safeParse(value).success) {
        throw new HuangyeError(
          "invalid_request",
          `"${pair}" is no label. Write labels as env=production,zone=a.`,
        );
      }
      return [key, value as string];
    }),
  );
}
