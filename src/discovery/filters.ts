import { agentCodeOf } from "../description/identity-code.js";
import { typesMatch } from "../description/media-types.js";
import type { Description, Skill } from "../description/model.js";
import type { Agent } from "../registry/agent.js";
import type { Filters } from "./filter-schema.js";
import { meets, parseSelector } from "./label-selector.js";
import { versionMatcher } from "./version-range.js";

export interface Filter {
  /** Whether the agent passes, by way of this skill or, with none, of its default types. */
  passes(agent: Agent, skill: Skill | undefined): boolean;
  /** Whether it passes by way of any skill. */
  admits(agent: Agent): boolean;
  /** Index keys that every agent that passes has. */
  keys: string[];
}

const fold = (text: string): string => text.normalize("NFKC").toLowerCase();
const each = (value: string | string[] | undefined): string[] => [value ?? []].flat();

const keyOf = {
  capability: (skillId: string) => `c ${skillId}`,
  tag: (tag: string) => `t ${fold(tag)}`,
  owner: (owner: string) => `o ${owner}`,
  label: (key: string, value: string | undefined) => `l ${key}=${value}`,
};

function tagsOf({ tags = [], skills }: Description): string[] {
  return tags.concat(...skills.map((skill) => skill.tags));
}

/** The keys under which lists find an agent without reading all others. */
export function indexKeysOf({ description, owner, labels }: Agent): Set<string> {
  return new Set([
    keyOf.owner(owner),
    ...description.skills.map(({ skillId }) => keyOf.capability(skillId)),
    ...tagsOf(description).map(keyOf.tag),
    ...Object.entries(labels).map(([key, value]) => keyOf.label(key, value)),
  ]);
}

export function compileFilters(filters: Filters): Filter {
  const conditions = [...conditionsOf(filters)];
  const passesAll = (agent: Agent) => conditions.every(({ test }) => test(agent));
  const [inputs, outputs] = [each(filters.inputType), each(filters.outputType)];
  const hasTypes = ({ description }: Agent, skill: Skill | undefined) =>
    offers(skill?.inputTypes, description.defaultInputTypes, inputs) &&
    offers(skill?.outputTypes, description.defaultOutputTypes, outputs);

  return {
    passes: (agent, skill) => passesAll(agent) && hasTypes(agent, skill),
    admits(agent) {
      const { skills } = agent.description;
      return (
        passesAll(agent) &&
        (skills.length > 0 ? skills.some((skill) => hasTypes(agent, skill)) : hasTypes(agent, undefined))
      );
    },
    keys: conditions.flatMap(({ key }) => key ?? []),
  };
}

function offers(own: string[] | undefined, defaults: string[], wanted: string[]): boolean {
  const offered = own?.length ? own : defaults;
  return wanted.every((type) => offered.some((offer) => typesMatch(offer, type)));
}

function* conditionsOf(filters: Filters): Generator<{ test(agent: Agent): boolean; key?: string }> {
  const { capability, owner, available, paid } = filters;
  if (filters.id) {
    const code = filters.id.toUpperCase();
    yield { test: ({ id }) => id === code || agentCodeOf(id) === code };
  }
  if (filters.name) {
    const part = fold(filters.name);
    yield {
      test: ({ description: { name, alias = "" } }) =>
        fold(name).includes(part) || fold(alias).includes(part),
    };
  }
  if (capability?.endsWith("*")) {
    const prefix = capability.slice(0, -1);
    yield { test: (agent) => agent.description.skills.some(({ skillId }) => skillId.startsWith(prefix)) };
  } else if (capability) {
    yield {
      test: (agent) => agent.description.skills.some(({ skillId }) => skillId === capability),
      key: keyOf.capability(capability),
    };
  }
  for (const wanted of each(filters.skill).map(fold)) {
    const isWanted = ({ skillId, skillName }: Skill) =>
      fold(skillId) === wanted || fold(skillName) === wanted;
    yield { test: (agent) => agent.description.skills.some(isWanted) };
  }
  for (const wanted of each(filters.tag).map(fold)) {
    yield {
      test: (agent) => tagsOf(agent.description).some((tag) => fold(tag) === wanted),
      key: keyOf.tag(wanted),
    };
  }
  for (const requirement of parseSelector(filters.labels ?? "")) {
    const { key, values, negated } = requirement;
    yield {
      test: (agent) => meets(agent.labels, requirement),
      key: !negated && values?.length === 1 ? keyOf.label(key, values[0]) : undefined,
    };
  }
  if (owner) yield { test: (agent) => agent.owner === owner, key: keyOf.owner(owner) };
  if (filters.protocol) {
    const wanted = filters.protocol.toLowerCase();
    yield {
      test: (agent) =>
        agent.description.endpoints.some(
          ({ protocol, transport }) => protocol === wanted || transport?.toLowerCase() === wanted,
        ),
    };
  }
  if (filters.version) {
    const matches = versionMatcher(filters.version);
    yield { test: (agent) => matches(agent.description.version) };
  }
  if (filters.servingArea) {
    const part = fold(filters.servingArea);
    yield { test: (agent) => mentions(agent.description.servingArea, part) };
  }
  if (available !== undefined) yield { test: (agent) => agent.description.available === available };
  if (paid !== undefined) yield { test: (agent) => (agent.description.paid ?? false) === paid };
}

/** A serving area is a string, or an object of any shape. */
function mentions(area: unknown, part: string): boolean {
  if (typeof area === "string") return fold(area).includes(part);
  return (
    typeof area === "object" && area !== null && Object.values(area).some((value) => mentions(value, part))
  );
}
