import { agentCodeOf } from "../description/identity-code.js";
import type { Evidence } from "./evidence.js";
import { type AgentHits, type Hit, Leaders } from "./leaders.js";
import { CONTENDERS, livelyFirst } from "./lively.js";
import type { Match, MatchOptions } from "./match.js";
import type { Profile, Profiles, Searchable } from "./profiles.js";
import { fold } from "./text/fold.js";

/** Turns one request's evidence into its results. */
export class Ranking<T extends Searchable> {
  readonly #profiles: Profiles<T>;
  readonly #evidence: Evidence;
  readonly #named: Set<Profile<T>>;
  readonly #options: MatchOptions<T>;
  readonly #minConfidence: number;

  constructor(profiles: Profiles<T>, evidence: Evidence, named: Set<Profile<T>>, options: MatchOptions<T>) {
    this.#profiles = profiles;
    this.#evidence = evidence;
    this.#named = named;
    this.#options = options;
    this.#minConfidence = options.minConfidence ?? evidence.minConfidence;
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
    const leaders = new Leaders<T>(this.#options.limit);
    leaders.add(identified.flatMap(({ item, profile }) => this.#hit(item, profile, "id") ?? []));
    return leaders.inOrder().map((hits) => this.#toMatch(hits));
  }

  byText(): Match<T>[] {
    const { limit, standingOf = () => 0 } = this.#options;
    const leaders = new Leaders<T>(limit + CONTENDERS);
    const seen = new Set<string>();
    const consider = ({ agentCode }: Profile<T>) => {
      if (seen.has(agentCode)) return;
      seen.add(agentCode);
      leaders.add(this.#hitsOfAgent(agentCode));
    };
    this.#named.forEach(consider);

    // Both bars rise as the scan goes on, so most profiles cost two comparisons.
    let tooLow = 0;
    const slots = this.#evidence.matchedSlots;
    for (let index = 0; index < slots.length; index++) {
      const slot = slots[index] as number;
      const score = this.#evidence.bestOf(slot);
      if (score <= tooLow || score < leaders.scoreToBeat) continue;
      const profile = this.#profiles.at(slot) as Profile<T>;
      if (leaders.winTieWith(score, profile.agentCode)) continue;
      if (this.#evidence.confidenceOf(score) < this.#minConfidence) tooLow = score;
      else consider(profile);
    }
    return livelyFirst(leaders.inOrder(), standingOf)
      .slice(0, limit)
      .map((hits) => this.#toMatch(hits));
  }

  #instancesOf(profile: Profile<T>): T[] {
    return [...profile.instances.values()].filter((item) => this.#options.scope.admits(item));
  }

  #hitsOfAgent(agentCode: string): Hit<T>[] {
    const hits: Hit<T>[] = [];
    for (const profile of this.#profiles.ofAgent(agentCode)) {
      for (const item of this.#instancesOf(profile)) {
        const hit = this.#hit(item, profile, this.#named.has(profile) ? "name" : undefined);
        if (hit) hits.push(hit);
      }
    }
    return hits;
  }

  #hit(item: T, profile: Profile<T>, exactly: Hit<T>["exactly"]): Hit<T> | undefined {
    const { filter = () => true } = this.#options;
    const { skills } = item.description;
    let skillIndex: number | undefined;
    let score =
      skills.length === 0 && filter(item, undefined) ? this.#evidence.of(profile.slot, undefined) : -1;
    skills.forEach((skill, index) => {
      const skillScore = this.#evidence.of(profile.slot, index);
      if (skillScore <= score || !filter(item, skill)) return;
      score = skillScore;
      skillIndex = index;
    });
    if (score < 0 || (score === 0 && !exactly)) return undefined;
    const confidence = exactly ? 1 : this.#evidence.confidenceOf(score);
    if (confidence < this.#minConfidence) return undefined;
    return { item, profile, skillIndex, score, confidence, exactly };
  }

  #toMatch(hits: AgentHits<T>): Match<T> {
    const [{ item, profile, skillIndex, confidence, exactly }] = hits;
    const { fields, words } = this.#evidence.reasonsFor(profile.slot, skillIndex);
    return {
      item,
      instances: hits.map((hit) => hit.item),
      ...(skillIndex !== undefined && { skillId: item.description.skills[skillIndex]?.skillId }),
      confidence,
      matchedBy: [...new Set([...(exactly ? [exactly] : []), ...fields.map(([name]) => name)])],
      matchedTerms: words,
      ...(this.#options.explain && {
        explanation: this.#evidence.explain(profile.slot, skillIndex),
      }),
    };
  }
}
