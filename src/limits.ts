import { HuangyeError } from "./errors.js";

const MIB = 1024 * 1024;

/** `serve` makes a flag of each: `documentBytes` is `--max-document-bytes`. */
export const limitTable = {
  documentBytes: { default: MIB, unit: "bytes in a document" },
  documentDepth: { default: 64, unit: "levels in a document" },
  skills: { default: 1000, unit: "skills in a document" },
  batchDocuments: { default: 1000, unit: "documents in a batch" },
  batchBytes: { default: 16 * MIB, unit: "bytes in a batch" },
  queryCharacters: { default: 8000, unit: "characters in a query" },
  pageSize: { default: 1000, unit: "records in a page" },
  watches: { default: 2000, unit: "open watches of one caller" },
  requestRate: { default: 5000, unit: "requests a second from one caller" },
} as const;

export type Limits = Record<keyof typeof limitTable, number>;

export const defaultLimits = Object.fromEntries(
  Object.entries(limitTable).map(([name, limit]) => [name, limit.default]),
) as Limits;

export function describeLimit(limits: Limits, name: keyof Limits): string {
  return `The limit is ${limits[name]} ${limitTable[name].unit}.`;
}

export function enforceLimit(limits: Limits, name: keyof Limits, actual: number): void {
  if (actual > limits[name]) throw new HuangyeError("limit_exceeded", describeLimit(limits, name));
}
