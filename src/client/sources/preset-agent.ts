import { hash } from "node:crypto";
import { agentCodeOf, formatAgentCode, segmentLengths } from "../../description/identity-code.js";
import type { Reading } from "../../description/read.js";
import { type Agent, DEFAULT_WEIGHT } from "../../registry/agent.js";

const LOCAL_CODES = { provider: "LOCAL", requester: "PRESET" };

/** The record that a registry would make of a document. */
export function presetAgent({ description, labels, ownId, format }: Reading, now: Date): Agent {
  // With no owner to vouch for them, two documents of one name are one agent only if they share an address.
  const id = description.agentId ?? localCode([description.name, ownId, description.accessAddress]);
  return {
    id,
    description: { ...description, agentId: id },
    // An owner to itself, so that no failover leads from one preset agent to another.
    owner: `preset:${agentCodeOf(id)}`,
    labels,
    groups: [],
    status: "published",
    health: { status: "unknown" },
    weight: DEFAULT_WEIGHT,
    format,
    ownId,
    revision: 0,
    createdAt: now.toISOString(),
    updatedAt: now.toISOString(),
  };
}

export function hasLocalCode({ id }: Agent): boolean {
  return id.startsWith(formatAgentCode({ ...LOCAL_CODES, ontology: "" }));
}

function localCode(identity: unknown): string {
  const digits = BigInt(`0x${hash("sha256", JSON.stringify(identity))}`).toString(36);
  const ontology = digits.slice(-segmentLengths.ontology).toUpperCase();
  return `${formatAgentCode({ ...LOCAL_CODES, ontology })}.1`;
}
