import type { Evidence } from "../evidence.js";
import type { Reasons } from "../lexical/reasons.js";
import { type Profile, skillSlot } from "../profiles.js";
import type { Blend } from "./blend.js";
import { HYBRID_MIN_CONFIDENCE, hybridConfidenceOf } from "./confidence.js";
import { fusion } from "./parameters.js";
import { type Pool, shortlistOf } from "./shortlist.js";
import { type HybridSignals, type Scored, signalsOf } from "./signals.js";

/** A text with its vector. */
export interface Embedded {
  text: string;
  vector: Float32Array;
}

/** A request as the model has read it. */
export interface Understood extends Embedded {
  /** Empty if it is one clause. */
  clauses: Embedded[];
}

type AnyProfile = Profile<unknown>;

const skillsOf = ({ description: { skills } }: AnyProfile): (number | undefined)[] =>
  skills.length === 0 ? [undefined] : [...skills.keys()];

/** Words and meaning together. A request with several needs matches each agent by the clause that concerns it. */
export class HybridEvidence implements Evidence {
  readonly minConfidence = HYBRID_MIN_CONFIDENCE;
  readonly matchedSlots: number[];
  readonly #pool: Pool;
  readonly #whole: Blend;
  /** By slot, the best score in any clause that shortlisted it. */
  readonly #inClauses = new Map<number, number>();
  readonly #bests = new Map<number, number>();
  readonly #signals: HybridSignals;

  /** Each blend spoils the one before, so the whole request's comes last. */
  constructor(request: Understood, blendOf: (text: Embedded) => Blend, pool: Pool) {
    this.#pool = pool;
    const listed = new Set<AnyProfile>();
    for (const clause of request.clauses) this.#readClause(blendOf(clause), listed);
    this.#whole = blendOf(request);
    for (const profile of shortlistOf(this.#whole, pool)) listed.add(profile);

    const ranked = [...listed]
      .map((profile) => this.#bestSkillOf(profile))
      .sort((a, b) => b.score - a.score || a.profile.slot - b.profile.slot);
    for (const { profile, score } of ranked) this.#bests.set(profile.slot, score);
    this.matchedSlots = [...this.#bests.keys()];
    this.#signals = signalsOf(request, this.#whole, ranked);
  }

  bestOf(first: number): number {
    return this.#bests.get(first) ?? 0;
  }

  of(first: number, skillIndex: number | undefined): number {
    return this.#score(this.#pool.profileAt(first), skillIndex);
  }

  confidenceOf(score: number): number {
    return hybridConfidenceOf(score, this.#signals);
  }

  reasonsFor(first: number, skillIndex: number | undefined): Reasons {
    const { fields, words } = this.#whole.scores.reasonsFor(first, skillIndex);
    const isEmbedded = this.#whole.similarityAt(skillSlot(first, skillIndex)) !== undefined;
    // Without a whole word, the fields hold only stray characters.
    if (isEmbedded) return { fields: [...(words.length > 0 ? fields : []), ["meaning", 0]], words };
    return { fields, words };
  }

  explain(first: number, skillIndex: number | undefined): Record<string, number> {
    const profile = this.#pool.profileAt(first);
    const [meaning, words] = [
      this.#whole.meaningOf(profile, skillIndex),
      this.#whole.wordsOf(profile, skillIndex),
    ];
    const score = this.#score(profile, skillIndex);
    const { score: lexicalScore = 0, ...lexical } = this.#whole.scores.explain(first, skillIndex);
    return {
      score,
      meaning,
      words,
      clause: score - (meaning + words),
      lexicalScore,
      ...lexical,
      ...this.#signals,
    };
  }

  #readClause(blend: Blend, listed: Set<AnyProfile>): void {
    for (const profile of shortlistOf(blend, this.#pool)) {
      listed.add(profile);
      for (const skillIndex of skillsOf(profile)) {
        const slot = skillSlot(profile.slot, skillIndex);
        this.#inClauses.set(slot, Math.max(this.#inClauses.get(slot) ?? 0, blend.of(profile, skillIndex)));
      }
    }
  }

  #bestSkillOf(profile: AnyProfile): Scored {
    return skillsOf(profile)
      .map((skillIndex) => ({ profile, skillIndex, score: this.#score(profile, skillIndex) }))
      .reduce((best, other) => (other.score > best.score ? other : best));
  }

  #score(profile: AnyProfile, skillIndex: number | undefined): number {
    const whole = this.#whole.of(profile, skillIndex);
    const inClause = this.#inClauses.get(skillSlot(profile.slot, skillIndex)) ?? 0;
    return whole + fusion.clause * Math.max(0, inClause - fusion.clauseMargin - whole);
  }
}
