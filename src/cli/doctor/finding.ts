import type { Filters } from "../../discovery/filter-schema.js";
import { messageOf } from "../../errors.js";

/** What the user says should work. */
export interface Complaint {
  /** A file, a URL, an id or a name. */
  agent: string;
  address?: string;
  filters: Filters;
  text?: string;
  /** JSON to call the agent with. Without it, no call is made. */
  input?: string;
}

export interface Finding {
  step: string;
  ok: boolean;
  detail: string;
  fix?: string;
}

/** Ends the examination at the step that throws it. */
export class Trouble extends Error {
  readonly fix: string;

  constructor(what: unknown, fix: string) {
    super(messageOf(what));
    this.fix = fix;
  }
}

/** For `catch`: any error is this step's trouble, with this fix. */
export function fixedBy(fix: string): (error: unknown) => never {
  return (error) => {
    throw new Trouble(error, fix);
  };
}
