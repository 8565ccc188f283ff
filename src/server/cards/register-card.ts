import { ANONYMOUS, administrator } from "../../identity/caller.js";
import type { Draft } from "../../registry/draft.js";
import { type Registration, register, type Submission } from "../../registry/registration.js";
import type { Origin } from "../../registry/tables.js";
import { transferAgent } from "../../registry/transfer.js";

/** Registers a file for the operator. `lastId` is the record that the file was before. */
export function registerCard(
  draft: Draft,
  submission: Submission,
  origin: Origin,
  lastId: string | undefined,
): Registration {
  // A card that was transferred stays with its new owner, and so keeps its code.
  const owner = draft.get("records", lastId ?? "")?.agent.owner ?? administrator.owner;
  const registration = register(draft, { ...administrator, owner }, submission, { origin, succeeds: lastId });
  // Anyone can write as the anonymous owner, and so could redirect the operator's card.
  if (registration.agent.owner === ANONYMOUS)
    transferAgent(draft, administrator, registration.agent.id, administrator.owner);
  return registration;
}
