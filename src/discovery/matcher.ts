import type { Description, Skill } from "../description/model.js";
import type { Evidence } from "./evidence.js";
import { namesOf } from "./lexical/fields.js";
import { LexicalIndex } from "./lexical/lexical-index.js";
import type { Scores } from "./lexical/scores.js";
import type { Match, MatchOptions } from "./match.js";
import { type Profile, Profiles, type Searchable } from "./profiles.js";
import { Ranking } from "./ranking.js";
import { type Scope, ScopeViews, type View } from "./scope-views.js";
import { Blend } from "./semantic/blend.js";
import { type Embedded, HybridEvidence } from "./semantic/hybrid-evidence.js";
import { ProfileVectors } from "./semantic/profile-vectors.js";
import type { Pool } from "./semantic/shortlist.js";
import type { Space } from "./semantic/space.js";
import { foldName } from "./text/fold.js";

export type { Match, MatchOptions, Scope, Searchable };

/** Finds the agents that fit a request in plain language. docs/matching.md explains how. */
export class Matcher<T extends Searchable> {
  readonly #profiles = new Profiles<T>();
  readonly #views = new ScopeViews(this.#profiles);
  readonly #index = new LexicalIndex();
  #vectors: ProfileVectors<T> | undefined;
  /** The last text that was scored by words, until a change spoils its scores. */
  #last: { text: string; view: View; scores: Scores } | undefined;

  get profiles(): Iterable<Profile<T>> {
    return this.#profiles;
  }

  /** From now on each profile waits for vectors, which the caller is to fill in. */
  startVectors(space: Space): ProfileVectors<T> {
    this.#vectors = new ProfileVectors(space, this.#profiles);
    return this.#vectors;
  }

  /** Adds an item, or replaces the one with its id. An item must not change afterwards. */
  put(item: T): void {
    this.#last = undefined;
    const previous = this.#profiles.holding(item.id);
    const profile = this.#profiles.withTextOf(item) ?? this.#openProfile(item);
    this.#profiles.join(profile, item);
    this.#views.update(profile);
    if (previous && previous !== profile) this.#leave(previous, item.id);
  }

  remove(id: string): void {
    this.#last = undefined;
    const profile = this.#profiles.holding(id);
    if (profile) this.#leave(profile, id);
  }

  /** The fitting agents, the best first, each once. */
  match(text: string, options: MatchOptions<T>): Match<T>[] {
    const ranking = new Ranking(
      this.#profiles,
      this.#evidenceFor(text, options),
      this.#profilesNamed(text),
      options,
    );
    return ranking.byId(text) ?? ranking.byText();
  }

  /** Does the lexical part of a match that is about to come, while the model is still reading the text. */
  anticipate(text: string, scope: Scope<T>): void {
    this.#scoreWords(text, this.#views.of(scope));
  }

  #scoreWords(text: string, view: View): Scores {
    if (this.#last?.text !== text || this.#last.view !== view)
      this.#last = { text, view, scores: this.#index.score(text, view) };
    return this.#last.scores;
  }

  #evidenceFor(text: string, { scope, filter, limit, understood, among }: MatchOptions<T>): Evidence {
    const [view, vectors] = [this.#views.of(scope), this.#vectors];
    if (!understood || !vectors) return this.#scoreWords(text, view);
    const passes = (item: T) =>
      scope.admits(item) && (!filter || skillsOrNone(item.description).some((skill) => filter(item, skill)));
    const pool: Pool = {
      isVisible: (slot) => view.visible[this.#index.firstSlotOf(slot)] === 1,
      profileAt: (slot) => this.#profiles.at(this.#index.firstSlotOf(slot)) as Profile<T>,
      admits({ instances }) {
        for (const item of instances.values()) if (passes(item as T)) return true;
        return false;
      },
      among: among?.filter(passes).flatMap(({ id }) => this.#profiles.holding(id) ?? []),
      limit,
    };
    const blendOf = (part: Embedded) =>
      new Blend(this.#scoreWords(part.text, view), vectors.probe(part.vector));
    return new HybridEvidence(understood, blendOf, pool);
  }

  #profilesNamed(text: string): Set<Profile<T>> {
    const name = foldName(text);
    const candidates = this.#index.slotsMaybeNamed(name).flatMap((slot) => this.#profiles.at(slot) ?? []);
    return new Set(candidates.filter(({ description }) => namesOf(description).includes(name)));
  }

  #openProfile(item: T): Profile<T> {
    const profile = this.#profiles.open(item);
    this.#index.add(profile.slot, item.description);
    this.#vectors?.expect(profile);
    return profile;
  }

  #leave(profile: Profile<T>, id: string): void {
    this.#profiles.leave(profile, id);
    this.#views.update(profile);
    if (profile.instances.size > 0) return;
    this.#profiles.close(profile);
    this.#index.remove(profile.slot);
    this.#vectors?.waiting.delete(profile);
    if (!this.#index.isWasteful) return;
    const newSlots = this.#profiles.renumber();
    this.#index.renumber(newSlots);
    this.#vectors?.renumber(newSlots);
    this.#views.clear();
  }
}

function skillsOrNone({ skills }: Description): (Skill | undefined)[] {
  return skills.length > 0 ? skills : [undefined];
}
