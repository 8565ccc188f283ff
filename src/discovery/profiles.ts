import { agentCodeOf } from "../description/identity-code.js";
import type { Description } from "../description/model.js";
import { haveSameText, passagesOf } from "./lexical/fields.js";

export interface Searchable {
  /** A full GB/Z 185.2 code. */
  id: string;
  description: Description;
}

/** The instances of one agent that have the same searchable text. They are indexed as one. */
export interface Profile<T> {
  readonly agentCode: string;
  readonly instances: Map<string, T>;
  /** Any instance's. */
  description: Description;
  /** The profile has this slot for the agent's own text, and then one for each skill. */
  slot: number;
}

/** A skill's slot or, without a skill, the agent's own, which is its profile's first. */
export function skillSlot(first: number, skillIndex: number | undefined): number {
  return skillIndex === undefined ? first : first + 1 + skillIndex;
}

/** Groups items into profiles, and numbers their slots, by which indexes and scopes refer to them. */
export class Profiles<T extends Searchable> {
  readonly #byAgent = new Map<string, Profile<T>[]>();
  readonly #byId = new Map<string, Profile<T>>();
  /** Only for agents that have several profiles; nearly all have one. */
  readonly #byText = new Map<string, Profile<T>>();
  #bySlot: (Profile<T> | undefined)[] = [];

  get slotCount(): number {
    return this.#bySlot.length;
  }

  at(slot: number): Profile<T> | undefined {
    return this.#bySlot[slot];
  }

  *[Symbol.iterator](): Iterator<Profile<T>> {
    for (const profile of this.#bySlot) if (profile) yield profile;
  }

  ofAgent(agentCode: string): readonly Profile<T>[] {
    return this.#byAgent.get(agentCode) ?? [];
  }

  holding(id: string): Profile<T> | undefined {
    return this.#byId.get(id);
  }

  withTextOf({ id, description }: T): Profile<T> | undefined {
    const agentCode = agentCodeOf(id);
    const [only, second] = this.ofAgent(agentCode);
    if (second) return this.#byText.get(textKey({ agentCode, description }));
    return only && haveSameText(only.description, description) ? only : undefined;
  }

  join(profile: Profile<T>, item: T): void {
    profile.instances.set(item.id, item);
    profile.description = item.description;
    this.#byId.set(item.id, profile);
  }

  leave(profile: Profile<T>, id: string): void {
    profile.instances.delete(id);
    if (this.#byId.get(id) === profile) this.#byId.delete(id);
  }

  /** A new profile for an item's text, as yet with no instances. */
  open({ id, description }: T): Profile<T> {
    const agentCode = agentCodeOf(id);
    const profile: Profile<T> = { agentCode, instances: new Map(), description, slot: 0 };
    const siblings = this.#byAgent.get(agentCode);
    if (siblings) {
      siblings.push(profile);
      for (const one of siblings.length === 2 ? siblings : [profile]) this.#byText.set(textKey(one), one);
    } else this.#byAgent.set(agentCode, [profile]);
    this.#place(profile);
    return profile;
  }

  close(profile: Profile<T>): void {
    const siblings = this.#byAgent.get(profile.agentCode) ?? [];
    if (siblings.length > 1) {
      for (const one of siblings.length === 2 ? siblings : [profile]) this.#byText.delete(textKey(one));
      siblings.splice(siblings.indexOf(profile), 1);
    } else this.#byAgent.delete(profile.agentCode);
    this.#bySlot[profile.slot] = undefined;
  }

  /** Closes the gaps between slots, keeping their order. Returns each old slot's new number, or -1. */
  renumber(): Int32Array {
    const newSlots = new Int32Array(this.slotCount).fill(-1);
    const profiles = [...this];
    this.#bySlot = [];
    for (const profile of profiles) {
      const oldSlot = profile.slot;
      this.#place(profile);
      for (let offset = 0; offset <= profile.description.skills.length; offset++) {
        newSlots[oldSlot + offset] = profile.slot + offset;
      }
    }
    return newSlots;
  }

  #place(profile: Profile<T>): void {
    profile.slot = this.slotCount;
    this.#bySlot.push(profile);
    for (const _ of profile.description.skills) this.#bySlot.push(undefined);
  }
}

function textKey({ agentCode, description }: { agentCode: string; description: Description }): string {
  return JSON.stringify([agentCode, passagesOf(description).map(({ texts }) => texts)]);
}
