import { HuangyeError } from "../errors.js";

/** A place in one registry's history, as text. */
export function formatCursor(epoch: string, revision: number): string {
  return `${epoch}.${revision}`;
}

export function parseCursor(epoch: string, cursor: string): number {
  const [, itsEpoch, revision] = /^(\w+)\.(\d{1,15})$/.exec(cursor) ?? [];
  if (!revision) throw new HuangyeError("invalid_request", "This is no cursor that a registry gave out.");
  if (itsEpoch !== epoch)
    throw new HuangyeError("list_again", "The cursor is from another history. List again.");
  return Number(revision);
}
