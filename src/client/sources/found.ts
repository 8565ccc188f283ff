import type { SearchResult } from "../../discovery/search-result.js";

export interface Source {
  kind: "registry" | "preset" | "cache";
  /** The registry's URL, the preset's file or URL, or the cache file. */
  location: string;
}

/** A search result, and where it came from. */
export interface Found extends SearchResult {
  source: Source;
}

export type Warn = (message: string) => void;

export const warnByDefault: Warn = (message) => process.emitWarning(message, "HuangyeWarning");

export function foundAt(source: Source, results: SearchResult[]): Found[] {
  return results.map((result) => ({ ...result, source }));
}
