import { hash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { agentCodeOf } from "../description/identity-code.js";
import type { Labels } from "../description/model.js";
import { type Reading, readDocument } from "../description/read.js";
import { type FieldError, HuangyeError } from "../errors.js";
import type { Account } from "../identity/account.js";
import { type Caller, isInScope, stampLabels } from "../identity/caller.js";
import { enforceLimit, type Limits } from "../limits.js";
import { type Agent, DEFAULT_WEIGHT } from "./agent.js";
import type { Draft } from "./draft.js";
import { checkFor } from "./health/check.js";
import { claimOwnId, identify } from "./identify.js";
import { rememberGroups, saveRecord, withSettings } from "./records.js";
import type { AgentRecord, Origin, Settings } from "./tables.js";
import { actsFor, manages } from "./visibility.js";

/** A document that has been read, with the text that is kept as its original. */
export interface Submission {
  reading: Reading;
  text: string;
}

export interface Placement {
  instance?: string;
  labels?: Labels;
  groups?: string[];
  /** The seconds of its lease. Without one, it stays until it is removed. */
  ttl?: number;
  check?: string;
  origin?: Origin;
  /** A record that this one follows under a new id, and whose restrictions it takes over. */
  succeeds?: string;
}

export interface Registration {
  agent: Agent;
  warnings: FieldError[];
  created: boolean;
}

export function readSubmission(document: unknown, limits: Limits, address?: string): Submission {
  const reading = readDocument(document, { limits, address });
  const text = typeof document === "string" ? document : JSON.stringify(document);
  enforceLimit(limits, "documentBytes", Buffer.byteLength(text));
  return { reading, text };
}

/** Opens the agent's account if it has none, and publishes the instance or updates it. */
export function register(
  draft: Draft,
  caller: Caller,
  { reading, text }: Submission,
  placement: Placement = {},
): Registration {
  const id = identify(draft, caller.owner, reading, placement.instance);
  const existing = draft.get("records", id);
  if (existing && !manages(caller, existing.agent)) throw taken();
  const { owner, groups: agentGroups = [] } = claimAccount(draft, caller, agentCodeOf(id));

  const previous = existing ?? draft.get("records", placement.succeeds ?? "");
  const settings = previous?.settings ?? takeSettings(draft, id);
  const check = checkFor(reading.description, placement.check);
  const declared: Agent = {
    id,
    description: { ...reading.description, agentId: id },
    owner,
    labels: { ...reading.labels, ...stampLabels(caller, placement.labels) },
    groups: placement.groups?.length ? placement.groups : (previous?.agent.groups ?? agentGroups),
    status: previous?.agent.status ?? "published",
    ttl: placement.ttl,
    check,
    health:
      existing && isDeepStrictEqual(existing.agent.check, check)
        ? existing.agent.health
        : { status: "unknown" },
    weight: DEFAULT_WEIGHT,
    format: reading.format,
    ownId: reading.ownId,
    revision: existing?.agent.revision ?? 0,
    createdAt: existing?.agent.createdAt ?? draft.now,
    updatedAt: existing?.agent.updatedAt ?? draft.now,
  };
  const record: AgentRecord = {
    agent: withSettings(declared, settings),
    position: existing?.position ?? draft.nextRevision,
    settings,
    digest: hash("sha256", text, "base64url").slice(0, 22),
    ownIdKey: reading.ownId && claimOwnId(draft, caller, reading.ownId, id),
    // A folder may remove only what a folder created.
    origin: existing ? existing.origin && (placement.origin ?? existing.origin) : placement.origin,
  };
  if (!isInScope(caller, record.agent.labels)) throw taken();

  const { groups } = record.agent;
  if (groups.length > 0 && groups.join() !== existing?.agent.groups.join()) rememberGroups(draft, id, groups);
  const agent = saveRecord(draft, record);
  if (record.digest !== existing?.digest) {
    const { revision, description } = agent;
    draft.documents.push({
      id,
      version: description.version,
      discoverable: description.discoverable,
      document: text,
      revision,
      registeredAt: draft.now,
    });
  }
  return {
    agent,
    warnings: [...reading.warnings, ...notesOnGroups(placement, agent, !existing)],
    created: !existing,
  };
}

/** One fixed answer, so that it tells nothing about the record. */
function taken(): HuangyeError {
  return new HuangyeError("conflict", "This identity code or name is not yours to register.");
}

function claimAccount(draft: Draft, caller: Caller, agentCode: string): Account {
  const known = draft.get("accounts", agentCode);
  if (known && !actsFor(caller, known.owner)) throw taken();
  const account = known ?? { owner: caller.owner, createdAt: draft.now };
  if (!known) draft.put("accounts", agentCode, account);
  return account;
}

function takeSettings(draft: Draft, id: string): Settings {
  const settings = draft.get("settings", id);
  if (settings) draft.remove("settings", id);
  return settings ?? {};
}

function notesOnGroups({ groups: asked = [] }: Placement, { groups }: Agent, created: boolean): FieldError[] {
  if (asked.join() === groups.join() || (asked.length === 0 && !created)) return [];
  const message = `Its groups stay as they were set before (${groups.join(", ") || "none"}). An update changes them.`;
  return [{ pointer: "/groups", message }];
}
