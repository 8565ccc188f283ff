import type { Skill } from "../description/model.js";
import type { Scope } from "./scope-views.js";

export interface MatchOptions<T> {
  scope: Scope<T>;
  /** Only narrows the results. It is asked skill by skill, and with none for an agent that lists none. */
  filter?: (item: T, skill: Skill | undefined) => boolean;
  /** May be `Infinity`. */
  limit: number;
  /** `0` gives every agent that shares anything with the request. */
  minConfidence?: number;
  explain?: boolean;
}

export interface Match<T> {
  item: T;
  /** The agent's instances that match, `item` first. */
  instances: T[];
  skillId?: string;
  confidence: number;
  /** The fields that matched, the strongest first. */
  matchedBy: string[];
  /** The words of the request that matched. */
  matchedTerms: string[];
  explanation?: Record<string, number>;
}
