import { hash } from "node:crypto";
import { agentCodeOf, segmentLengths } from "../description/identity-code.js";
import type { Declaration } from "../description/model.js";
import { allocateAgentCode } from "../identity/account.js";
import type { Caller } from "../identity/caller.js";
import type { Draft } from "./draft.js";
import type { StateReader } from "./state.js";

/** The key in `names` of an owner's agent. Its value is an agent code. */
export function ownedNameKey(owner: string, name: string): string {
  return JSON.stringify([owner, name]);
}

/** The key in `names` of a registry-wide name. Its value is a record's id. */
function uniqueNameKey(name: string): string {
  return JSON.stringify([name.toLowerCase()]);
}

/** Derived, not counted, so that an instance which comes back has the id that it had. */
function instanceSerial({ description, ownId }: Declaration, instance?: string): string {
  const address = description.accessAddress ?? "";
  const place = instance ?? URL.parse(address)?.href ?? address;
  const number = Number.parseInt(hash("sha256", JSON.stringify([ownId, place])).slice(0, 13), 16);
  return (number % 36 ** segmentLengths.instance)
    .toString(36)
    .toUpperCase()
    .padStart(segmentLengths.instance, "0");
}

/** Equal for two documents of one owner exactly when they name the same record. */
export function identityOf(declaration: Declaration): string {
  const { description, uniqueName } = declaration;
  if (uniqueName) return uniqueNameKey(uniqueName);
  return description.agentId ?? JSON.stringify([description.name, instanceSerial(declaration)]);
}

/** An agent that was transferred no longer answers to its old owner's name. */
export function agentNamed(state: StateReader, owner: string, name: string): string | undefined {
  const code = state.get("names", ownedNameKey(owner, name));
  return code && state.get("accounts", code)?.owner === owner ? code : undefined;
}

/** The id of the record that a document names, allocated if need be. Its name is noted for next time. */
export function identify(draft: Draft, owner: string, declaration: Declaration, instance?: string): string {
  const { description, uniqueName } = declaration;
  const allocate = () => allocateAgentCode((code) => draft.get("accounts", code) !== undefined);

  if (uniqueName) {
    const key = uniqueNameKey(uniqueName);
    const known = draft.get("names", key);
    if (known) return known;
    const id = description.agentId ?? `${allocate()}.1`;
    draft.put("names", key, id);
    return id;
  }

  const known = agentNamed(draft, owner, description.name);
  const id = description.agentId ?? `${known ?? allocate()}.${instanceSerial(declaration, instance)}`;
  const key = ownedNameKey(owner, description.name);
  if (!known && draft.get("names", key) !== agentCodeOf(id)) draft.put("names", key, agentCodeOf(id));
  return id;
}

/** The key in `names` of a caller's latest instance with an own id. Its value is that record's id. */
function ownIdKey({ owner, labels }: Caller, ownId: string): string {
  return JSON.stringify([owner, labels, ownId]);
}

export function latestWithOwnId(state: StateReader, caller: Caller, ownId: string): string | undefined {
  return state.get("names", ownIdKey(caller, ownId));
}

/** Makes this record the one that the caller means by its own id. Returns the key that says so. */
export function claimOwnId(draft: Draft, caller: Caller, ownId: string, id: string): string {
  const key = ownIdKey(caller, ownId);
  if (draft.get("names", key) !== id) draft.put("names", key, id);
  return key;
}
