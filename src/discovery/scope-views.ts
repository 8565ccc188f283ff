import { LRUCache } from "lru-cache";
import { withRoom } from "./lexical/growth.js";
import type { Profile, Profiles, Searchable } from "./profiles.js";

/** What one kind of caller may see. Equal keys admit the same items. */
export interface Scope<T> {
  key: string;
  admits(item: T): boolean;
}

/** The catalogue as one scope sees it. All statistics come from here, so what is hidden sways nothing. */
export interface View {
  /** 1 at the first slot of each profile that has an instance in scope. */
  visible: Uint8Array;
  profileCount: number;
}

const MAX_VIEWS = 64;

/** The views of the scopes that searched last, kept up to date. */
export class ScopeViews<T extends Searchable> {
  readonly #profiles: Profiles<T>;
  readonly #views = new LRUCache<string, View & { scope: Scope<T> }>({ max: MAX_VIEWS });

  constructor(profiles: Profiles<T>) {
    this.#profiles = profiles;
  }

  of(scope: Scope<T>): View {
    let view = this.#views.get(scope.key);
    if (!view) {
      view = { scope, visible: new Uint8Array(this.#profiles.slotCount), profileCount: 0 };
      for (const profile of this.#profiles) mark(view, scope, profile);
      this.#views.set(scope.key, view);
    }
    return view;
  }

  /** To be called whenever a profile's instances change. */
  update(profile: Profile<T>): void {
    for (const view of this.#views.values()) mark(view, view.scope, profile);
  }

  clear(): void {
    this.#views.clear();
  }
}

function mark<T>(view: View, scope: Scope<T>, profile: Profile<T>): void {
  const visible = hasInstanceIn(scope, profile) ? 1 : 0;
  view.visible = withRoom(view.visible, profile.slot + 1);
  view.profileCount += visible - (view.visible[profile.slot] as number);
  view.visible[profile.slot] = visible;
}

function hasInstanceIn<T>(scope: Scope<T>, profile: Profile<T>): boolean {
  for (const item of profile.instances.values()) if (scope.admits(item)) return true;
  return false;
}
