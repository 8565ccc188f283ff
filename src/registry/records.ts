import { agentCodeOf, toIdentityCode } from "../description/identity-code.js";
import type { Labels } from "../description/model.js";
import { HuangyeError } from "../errors.js";
import { type Caller, stampLabels } from "../identity/caller.js";
import type { Agent } from "./agent.js";
import type { Draft } from "./draft.js";
import type { StateReader } from "./state.js";
import type { AgentRecord, Settings } from "./tables.js";
import { isReadable, manages } from "./visibility.js";

/** The same for a hidden record as for one that does not exist. */
export function noSuchAgent(): HuangyeError {
  return new HuangyeError("not_found", "No agent has this id.");
}

function recordAt(state: StateReader, id: string): AgentRecord | undefined {
  return state.get("records", toIdentityCode(id) ?? "");
}

export function readRecord(state: StateReader, caller: Caller, id: string): AgentRecord {
  const record = recordAt(state, id);
  if (!record || !isReadable(caller, record.agent)) throw noSuchAgent();
  return record;
}

export function managedRecord(state: StateReader, caller: Caller, id: string): AgentRecord {
  const record = recordAt(state, id);
  if (record && manages(caller, record.agent)) return record;
  readRecord(state, caller, id);
  throw new HuangyeError("forbidden", "Only its owner or an administrator can change this agent.");
}

export function withSettings(agent: Agent, { weight, labels, groups }: Settings): Agent {
  const merged = Object.entries({ ...agent.labels, ...labels }).filter(([, value]) => value !== null);
  return {
    ...agent,
    labels: Object.fromEntries(merged) as Labels,
    groups: groups ?? agent.groups,
    weight: weight ?? agent.weight,
  };
}

/** Writes the record under the next revision, unless nothing in it has changed. */
export function saveRecord(draft: Draft, record: AgentRecord): Agent {
  const saved = draft.get("records", record.agent.id);
  if (saved?.digest === record.digest && JSON.stringify(saved) === JSON.stringify(record)) return saved.agent;
  const agent = { ...record.agent, revision: draft.nextRevision, updatedAt: draft.now };
  draft.put("records", agent.id, { ...record, agent });
  return agent;
}

export function updateSettings(draft: Draft, caller: Caller, id: string, changes: Settings): Agent {
  // The answer shows the agent, so the caller must be one who may read it.
  readRecord(draft, caller, id);
  const record = managedRecord(draft, caller, id);
  const settings = {
    weight: changes.weight ?? record.settings.weight,
    labels: changes.labels
      ? { ...record.settings.labels, ...stampLabels(caller, changes.labels) }
      : record.settings.labels,
    groups: changes.groups ?? record.settings.groups,
  };
  if (changes.groups) rememberGroups(draft, record.agent.id, changes.groups);
  return saveRecord(draft, { ...record, agent: withSettings(record.agent, settings), settings });
}

/** A new address makes a new instance, which must not make a restricted agent public. */
export function rememberGroups(draft: Draft, id: string, groups: string[]): void {
  const code = agentCodeOf(id);
  const account = draft.get("accounts", code);
  if (account && groups.join() !== (account.groups ?? []).join())
    draft.put("accounts", code, { ...account, groups });
}

export function removeRecord(draft: Draft, caller: Caller, id: string): void {
  dropRecord(draft, managedRecord(draft, caller, id).agent.id);
}

export function dropRecord(draft: Draft, id: string): void {
  const record = draft.get("records", id);
  if (!record) return;
  const { agent, settings, ownIdKey, origin } = record;
  draft.remove("records", id);
  if (ownIdKey && draft.get("names", ownIdKey) === id) draft.remove("names", ownIdKey);
  // Leases lapse and files are moved by accident, and neither must undo what an operator has set.
  const mayReturn = agent.ttl !== undefined || origin !== undefined;
  if (mayReturn && Object.keys(settings).length > 0) draft.put("settings", id, settings);
}
