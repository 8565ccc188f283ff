import type { RegistryClient } from "../client/registry-client.js";
import { toIdentityCode } from "../description/identity-code.js";
import { HuangyeError } from "../errors.js";
import type { Agent } from "../registry/agent.js";

/** The records with this whole name or alias, hidden ones too if the caller may read them. */
export async function agentsNamed(client: RegistryClient, wanted: string): Promise<Agent[]> {
  return (await client.list({ name: wanted, include: "all" })).filter(({ description: { name, alias } }) =>
    [name, alias].some((whole) => whole?.toLowerCase() === wanted.toLowerCase()),
  );
}

/** The one record with this id, or with this whole name. */
export async function findAgent(client: RegistryClient, idOrName: string): Promise<Agent> {
  if (toIdentityCode(idOrName)) return client.get(idOrName);
  const named = await agentsNamed(client, idOrName);
  const [agent, another] = named;
  if (!agent) throw new HuangyeError("not_found", `No agent has the id or name ${idOrName}.`);
  if (!another) return agent;
  const choices = named.map(
    ({ id, owner, description }) => `\n  ${id}  ${owner}  ${description.accessAddress ?? ""}`,
  );
  throw new HuangyeError("conflict", `Several records are named ${idOrName}. Give an id:${choices.join("")}`);
}
