import type { Skill } from "../description/model.js";
import type { Scope } from "./scope-views.js";
import type { Understood } from "./semantic/hybrid-evidence.js";

export interface MatchOptions<T> {
  scope: Scope<T>;
  /** Only narrows the results. It is asked skill by skill, and with none for an agent that lists none. */
  filter?: (item: T, skill: Skill | undefined) => boolean;
  /** May be `Infinity`. */
  limit: number;
  /** `0` gives every agent that shares anything with the request. */
  minConfidence?: number;
  explain?: boolean;
  /** With it, a matcher that has vectors matches by meaning too. */
  understood?: Understood;
  /** If the filter is known to pass few: a list that has them all. It changes only the speed. */
  among?: T[];
  /** Of equally fitting agents, those with an instance of higher standing come first. */
  standingOf?: (item: T) => number;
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
