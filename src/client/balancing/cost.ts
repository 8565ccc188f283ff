import type { JsonObject } from "../../description/model.js";

/** The first that differs decides. */
const MEASURES = ["price", "duration", "cpu", "memory"];

const seconds = { ms: 0.001, s: 1, m: 60, h: 3600 };
/** As Kubernetes writes CPU and memory. */
const quantities = { m: 0.001, k: 1e3, M: 1e6, G: 1e9, Ki: 2 ** 10, Mi: 2 ** 20, Gi: 2 ** 30 };

/** Orders two skills' `estimatedCost`, the cheaper first. */
export function compareCosts(one: JsonObject, other: JsonObject): number {
  for (const measure of MEASURES) {
    const difference = amountOf(one, measure) - amountOf(other, measure);
    if (difference) return difference;
  }
  return 0;
}

/** NaN if the cost does not say. */
function amountOf(cost: JsonObject, measure: string): number {
  const [, number, unit] = /^(\d+(?:\.\d+)?) ?([a-z]{1,2})?$/i.exec(String(cost[measure])) ?? [];
  const factors: Record<string, number> = measure === "duration" ? seconds : quantities;
  return Number(number) * (unit ? (factors[unit] ?? Number.NaN) : 1);
}
