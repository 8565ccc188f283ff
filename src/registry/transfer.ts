import { agentCodeOf, toIdentityCode } from "../description/identity-code.js";
import { HuangyeError } from "../errors.js";
import type { Caller } from "../identity/caller.js";
import type { Agent } from "./agent.js";
import type { Draft } from "./draft.js";
import { agentNamed, ownedNameKey } from "./identify.js";
import { managedRecord, noSuchAgent, saveRecord } from "./records.js";

/** Gives the agent that `id` belongs to, and all its instances, to another owner. It may have none left. */
export function transferAgent(draft: Draft, caller: Caller, id: string, owner: string): Agent[] {
  const code = agentCodeOf(toIdentityCode(id) ?? "");
  const account = draft.get("accounts", code);
  if (!account) throw noSuchAgent();
  draft.put("accounts", code, { ...account, owner });

  const instanceIds = Array.from(draft.entries("records"), ([id]) => id).filter(
    (id) => agentCodeOf(id) === code,
  );
  return instanceIds.map((instanceId) => {
    const record = managedRecord(draft, caller, instanceId);
    const { name } = record.agent.description;
    const namesake = agentNamed(draft, owner, name);
    if (namesake && namesake !== code) {
      throw new HuangyeError("conflict", `${owner} already has an agent named ${name}: ${namesake}.`);
    }
    if (!namesake) draft.put("names", ownedNameKey(owner, name), code);
    return saveRecord(draft, { ...record, agent: { ...record.agent, owner } });
  });
}
