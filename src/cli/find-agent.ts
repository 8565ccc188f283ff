import type { RegistryClient } from "../client/registry-client.js";
import { toIdentityCode } from "../description/identity-code.js";
import { HuangyeError } from "../errors.js";
import type { Agent } from "../registry/agent.js";

/** The one record with this id, or with this whole name. */
export async function findAgent(client: RegistryClient, idOrName: string): Promise<Agent> {
  if (toIdentityCode(idOrName)) return client.get(idOrName);
  const named = (await client.list({ name: idOrName, include: "all" })).filter(
    ({ description: { name, alias } }) =>
      [name, alias].some((whole) => whole?.toLowerCase() === idOrName.toLowerCase()),
  );
  const [agent, another] = named;
  if (!agent) throw new HuangyeError("not_found", `No agent has the id or name ${idOrName}.`);
  if (!another) return agent;
  const choices = named.map(
    ({ id, owner, description }) => `\n  ${id}  ${owner}  ${description.accessAddress ?? ""}`,
  );
  throw new HuangyeError("conflict", `Several records are named ${idOrName}. Give an id:${choices.join("")}`);
}
