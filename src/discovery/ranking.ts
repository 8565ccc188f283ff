import { agentCodeOf } from "../description/identity-code.js";
import type { Skill } from "../description/model.js";
import { confidenceOf, DEFAULT_MIN_CONFIDENCE } from "./confidence.js";
import type { Scores } from "./lexical/scores.js";
import type { Profile, Profiles, Searchable } from "./profiles.js";
import type { Scope } from "./scope-views.js";
import { fold } from "./text/fold.js";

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

/** One instance, with the best of its skills that the filter lets through. */
interface Hit<T> {
  item: T;
  profile: Profile<T>;
  skillIndex: number | undefined;
  score: number;
  confidence: number;
  exactly: "id" | "name" | undefined;
}

/** An agent's hits, the best first. */
type AgentHits<T> = [Hit<T>, ...Hit<T>[]];

function compareHits<T extends Searchable>(a: Hit<T>, b: Hit<T>): number {
  return b.confidence - a.confidence || b.score - a.score || (a.item.id < b.item.id ? -1 : 1);
}

/** Turns one request's scores into its results. */
export class Ranking<T extends Searchable> {
  readonly #profiles: Profiles<T>;
  readonly #scores: Scores;
  readonly #namedSlots: Set<number>;
  readonly #options: MatchOptions<T>;
  readonly #minConfidence: number;

  constructor(profiles: Profiles<T>, scores: Scores, namedSlots: number[], options: MatchOptions<T>) {
    this.#profiles = profiles;
    this.#scores = scores;
    this.#namedSlots = new Set(namedSlots);
    this.#options = options;
    this.#minConfidence = options.minConfidence ?? DEFAULT_MIN_CONFIDENCE;
  }

  /** If the text is the code of an instance or an agent in scope, that alone is the answer. */
  byId(text: string): Match<T>[] | undefined {
    const code = fold(text).trim().toUpperCase();
    const identified = [
      ...this.#profiles.ofAgent(code),
      ...this.#profiles.ofAgent(agentCodeOf(code)),
    ].flatMap((profile) =>
      this.#instancesOf(profile)
        .filter((item) => item.id === code || profile.agentCode === code)
        .map((item) => ({ item, profile })),
    );
    if (identified.length === 0) return undefined;
    const hits = identified.flatMap(({ item, profile }) => this.#hit(item, profile, "id") ?? []);
    return hits.length > 0 && this.#options.limit > 0
      ? [this.#toMatch(hits.sort(compareHits) as AgentHits<T>)]
      : [];
  }

  byText(): Match<T>[] {
    const { limit } = this.#options;
    const seen = new Set<string>();
    let leaders: AgentHits<T>[] = [];
    // No profile that scores under this can be among the results, so most cost one comparison.
    let floor = 0;
    const cut = () => {
      leaders = leaders.sort(([a], [b]) => compareHits(a, b)).slice(0, limit);
      const last = leaders[limit - 1]?.[0];
      if (last) floor = Math.max(floor, last.exactly ? Number.POSITIVE_INFINITY : last.score);
    };
    const consider = (slot: number) => {
      const { agentCode } = this.#profiles.at(slot) as Profile<T>;
      if (seen.has(agentCode)) return;
      const hits = this.#hitsOfAgent(agentCode);
      if (hits.length === 0) return;
      seen.add(agentCode);
      if (leaders.push(hits as AgentHits<T>) >= 2 * limit) cut();
    };

    for (const slot of this.#namedSlots) consider(slot);
    for (const slot of this.#scores.matchedSlots) {
      const score = this.#scores.bestOf(slot);
      if (score < floor) continue;
      if (confidenceOf(score, this.#scores) < this.#minConfidence) floor = score;
      else consider(slot);
    }
    cut();
    return leaders.map((hits) => this.#toMatch(hits));
  }

  #instancesOf(profile: Profile<T>): T[] {
    return [...profile.instances.values()].filter((item) => this.#options.scope.admits(item));
  }

  #hitsOfAgent(agentCode: string): Hit<T>[] {
    const hits: Hit<T>[] = [];
    for (const profile of this.#profiles.ofAgent(agentCode)) {
      for (const item of this.#instancesOf(profile)) {
        const hit = this.#hit(item, profile, this.#namedSlots.has(profile.slot) ? "name" : undefined);
        if (hit) hits.push(hit);
      }
    }
    return hits.sort(compareHits);
  }

  #hit(item: T, profile: Profile<T>, exactly: Hit<T>["exactly"]): Hit<T> | undefined {
    const { filter = () => true } = this.#options;
    const { skills } = item.description;
    let skillIndex: number | undefined;
    let score =
      skills.length === 0 && filter(item, undefined) ? this.#scores.of(profile.slot, undefined) : -1;
    skills.forEach((skill, index) => {
      const skillScore = this.#scores.of(profile.slot, index);
      if (skillScore <= score || !filter(item, skill)) return;
      score = skillScore;
      skillIndex = index;
    });
    if (score < 0 || (score === 0 && !exactly)) return undefined;
    const confidence = exactly ? 1 : confidenceOf(score, this.#scores);
    if (confidence < this.#minConfidence) return undefined;
    return { item, profile, skillIndex, score, confidence, exactly };
  }

  #toMatch(hits: AgentHits<T>): Match<T> {
    const [{ item, profile, skillIndex, score, confidence, exactly }] = hits;
    const { fields, words } = this.#scores.reasonsFor(profile.slot, skillIndex);
    const { ceiling, best, known } = this.#scores;
    return {
      item,
      instances: hits.map((hit) => hit.item),
      ...(skillIndex !== undefined && { skillId: item.description.skills[skillIndex]?.skillId }),
      confidence,
      matchedBy: [...new Set([...(exactly ? [exactly] : []), ...fields.map(([name]) => name)])],
      matchedTerms: words,
      ...(this.#options.explain && {
        explanation: { score, ceiling, best, known, ...Object.fromEntries(fields) },
      }),
    };
  }
}
