import { HuangyeError } from "../errors.js";

/** A place in one registry's history, as text. */
export function formatCursor(epoch: string, revision: number): string {
  return `${epoch}.${revision}`;
}

/** Takes a cursor, or a bare revision. */
export function parseCursor(log: { epoch: string; state: { revision: number } }, cursor: string): number {
  const [, epoch = log.epoch, revision] = /^(?:(\w+)\.)?(\d{1,15})$/.exec(cursor) ?? [];
  if (!revision) throw new HuangyeError("invalid_request", "This is no cursor that a registry gave out.");
  if (epoch !== log.epoch || Number(revision) > log.state.revision) {
    throw new HuangyeError("list_again", "The cursor is from another history. List again.");
  }
  return Number(revision);
}
