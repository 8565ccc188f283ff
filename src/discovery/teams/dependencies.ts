import { agentCodeOf, toIdentityCode } from "../../description/identity-code.js";
import type { Skill } from "../../description/model.js";
import type { Agent } from "../../registry/agent.js";
import type { Member, Team } from "./team.js";

/** A chain of dependencies is the publishers' to write, so it needs an end. */
const MAX_LOOKUPS = 32;
const MAX_PER_SKILL = 32;

interface Dependency {
  skill?: string;
  id?: string;
}

/** The visible agents that have a skill of this id or name, or this identity code, or both. */
export type Providers = (dependency: Dependency) => Agent[];

/** GB/Z 185.4 gives a dependency no shape. One that names no skill and no agent, such as a library, is not a team's matter. */
function dependenciesOf({ agent, skillId }: Member): Dependency[] {
  const textOf = (value: unknown) => (typeof value === "string" && value ? value : undefined);
  const declared = agent.description.skills.find((skill) => skill.skillId === skillId)?.dependencies ?? [];
  return declared
    .map((one): Dependency => {
      if (typeof one !== "string")
        return { skill: textOf(one.skillId ?? one.capability), id: textOf(one.agentId) };
      return toIdentityCode(one) ? { id: one } : { skill: one };
    })
    .filter(({ skill, id }) => skill || id);
}

function skillFor({ description }: Agent, { skill }: Dependency): Skill | undefined {
  const wanted = skill?.toLowerCase();
  return description.skills.find(({ skillId, skillName }) =>
    [skillId, skillName].some((name) => name.toLowerCase() === wanted),
  );
}

function serves({ agent, skillId }: Member, dependency: Dependency): boolean {
  const id = dependency.id?.toUpperCase();
  if (id && id !== agent.id && id !== agentCodeOf(agent.id)) return false;
  return !dependency.skill || (skillId !== undefined && skillFor(agent, dependency)?.skillId === skillId);
}

/** Puts before each member the skills that it depends on, adding those that the team lacks. */
export function withDependencies({ members, unmet }: Team, providersOf: Providers): Team {
  const known = [...members];
  const ordered: Member[] = [];
  const missing = new Set(unmet);
  const visited = new Set<Member>();
  let lookups = 0;

  /** Its own agent if that can, or else one of its owner's. */
  function recruit(
    dependency: Dependency,
    { agent: dependant, skillId, confidence }: Member,
  ): Member | undefined {
    const closeness = ({ id, owner }: Agent) =>
      Number(id === dependant.id) + Number(owner === dependant.owner);
    const [agent] =
      lookups++ < MAX_LOOKUPS ? providersOf(dependency).sort((a, b) => closeness(b) - closeness(a)) : [];
    if (!agent) return undefined;
    const need = dependency.skill ?? agent.description.name;
    known.push({ need, agent, skillId: skillFor(agent, dependency)?.skillId, confidence, neededBy: skillId });
    return known.at(-1);
  }

  function place(member: Member): void {
    if (visited.has(member)) return;
    visited.add(member);
    for (const [at, dependency] of dependenciesOf(member).entries()) {
      const provider =
        at < MAX_PER_SKILL && (known.find((one) => serves(one, dependency)) ?? recruit(dependency, member));
      if (provider) place(provider);
      else missing.add(dependency.skill ?? String(dependency.id));
    }
    ordered.push(member);
  }

  members.forEach(place);
  return { members: ordered, unmet: [...missing] };
}
