import { namesOf } from "./lexical/fields.js";
import { LexicalIndex } from "./lexical/lexical-index.js";
import type { Match, MatchOptions } from "./match.js";
import { type Profile, Profiles, type Searchable } from "./profiles.js";
import { Ranking } from "./ranking.js";
import { type Scope, ScopeViews } from "./scope-views.js";
import { foldName } from "./text/fold.js";

export type { Match, MatchOptions, Scope, Searchable };

/** Finds the agents that fit a request in plain language. docs/matching.md explains how. */
export class Matcher<T extends Searchable> {
  readonly #profiles = new Profiles<T>();
  readonly #views = new ScopeViews(this.#profiles);
  readonly #index = new LexicalIndex();

  /** Adds an item, or replaces the one with its id. An item must not change afterwards. */
  put(item: T): void {
    const previous = this.#profiles.holding(item.id);
    const profile = this.#profiles.withTextOf(item) ?? this.#openProfile(item);
    this.#profiles.join(profile, item);
    this.#views.update(profile);
    if (previous && previous !== profile) this.#leave(previous, item.id);
  }

  remove(id: string): void {
    const profile = this.#profiles.holding(id);
    if (profile) this.#leave(profile, id);
  }

  /** The fitting agents, the best first, each once. */
  match(text: string, options: MatchOptions<T>): Match<T>[] {
    const scores = this.#index.score(text, this.#views.of(options.scope));
    const ranking = new Ranking(this.#profiles, scores, this.#profilesNamed(text), options);
    return ranking.byId(text) ?? ranking.byText();
  }

  #profilesNamed(text: string): Set<Profile<T>> {
    const name = foldName(text);
    const candidates = this.#index.slotsMaybeNamed(name).flatMap((slot) => this.#profiles.at(slot) ?? []);
    return new Set(candidates.filter(({ description }) => namesOf(description).includes(name)));
  }

  #openProfile(item: T): Profile<T> {
    const profile = this.#profiles.open(item);
    this.#index.add(profile.slot, item.description);
    return profile;
  }

  #leave(profile: Profile<T>, id: string): void {
    this.#profiles.leave(profile, id);
    this.#views.update(profile);
    if (profile.instances.size > 0) return;
    this.#profiles.close(profile);
    this.#index.remove(profile.slot);
    if (!this.#index.isWasteful) return;
    this.#index.renumber(this.#profiles.renumber());
    this.#views.clear();
  }
}
