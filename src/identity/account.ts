import { randomInt } from "node:crypto";
import { formatAgentCode, segmentLengths } from "../description/identity-code.js";

/** Ties an agent's code to its owner. It outlives the agent's instances, so that nobody else can take the code. */
export interface Account {
  owner: string;
  createdAt: string;
  /** The groups last given to one of its instances. A new instance that names none gets these. */
  groups?: string[];
}

/** The provider and requester segments of the codes that a registry allocates. */
const ALLOCATED = { provider: "HY", requester: "1" };

/** A random code, not a counted one: gaps between codes would betray hidden agents. */
export function allocateAgentCode(isTaken: (code: string) => boolean): string {
  for (;;) {
    const ontology = randomInt(1, 36 ** segmentLengths.ontology)
      .toString(36)
      .toUpperCase();
    const code = formatAgentCode({ ...ALLOCATED, ontology: ontology.padStart(segmentLengths.ontology, "0") });
    if (!isTaken(code)) return code;
  }
}
