import type { Description, Skill } from "../../description/model.js";
import { foldName } from "../text/fold.js";
import { withoutRefusals } from "../text/refusals.js";
import { inputTextsOf } from "../text/schema-words.js";

/** Fields of one kind weigh the same. */
export type FieldKind = "name" | "description" | "tags" | "examples";

interface Field<Source> {
  name: string;
  kind: FieldKind;
  textsOf(source: Source, agent: Description): readonly string[];
}

export const FIELDS_PER_SECTION = 5;

export const agentFields: Field<Description>[] = [
  { name: "name", kind: "name", textsOf: ({ name }) => [name] },
  { name: "alias", kind: "name", textsOf: ({ alias }) => (alias ? [alias] : []) },
  { name: "description", kind: "description", textsOf: ({ description }) => [withoutRefusals(description)] },
  { name: "tags", kind: "tags", textsOf: ({ tags }) => tags ?? [] },
  {
    name: "servingArea",
    kind: "tags",
    textsOf: ({ servingArea }) => (typeof servingArea === "string" ? [servingArea] : []),
  },
];

/** An only skill often repeats its agent's words, which makes them no truer. */
const unlessRepeated = (text: string, agentText: string, agent: Description) =>
  text === agentText && agent.skills.length === 1 ? [] : [text];

export const skillFields: Field<Skill>[] = [
  {
    name: "skillName",
    kind: "name",
    textsOf: ({ skillName, skillId }, agent) => [
      ...unlessRepeated(skillName, agent.name, agent),
      ...(skillId === skillName ? [] : [skillId]),
    ],
  },
  {
    name: "skillDescription",
    kind: "description",
    textsOf: ({ skillDescription }, agent) =>
      unlessRepeated(skillDescription, agent.description, agent).map(withoutRefusals),
  },
  { name: "skillTags", kind: "tags", textsOf: ({ tags }) => tags },
  { name: "examples", kind: "examples", textsOf: ({ examples }) => examples },
  { name: "inputSchema", kind: "tags", textsOf: ({ inputSchema }) => inputTextsOf(inputSchema) },
];

export interface Passage {
  kind: FieldKind;
  texts: readonly string[];
}

/** All searchable text: the agent's own section, then a section for each skill, field by field. */
export function passagesOf(agent: Description): Passage[] {
  const passages = agentFields.map(({ kind, textsOf }) => ({ kind, texts: textsOf(agent, agent) }));
  for (const skill of agent.skills) {
    for (const { kind, textsOf } of skillFields) passages.push({ kind, texts: textsOf(skill, agent) });
  }
  return passages;
}

/** The name and the alias, folded. */
export function namesOf({ name, alias = "" }: Description): string[] {
  return [foldName(name), foldName(alias)].filter(Boolean);
}

function sameItems<T>(some: readonly T[], others: readonly T[], same: (a: T, b: T) => boolean): boolean {
  return some.length === others.length && some.every((item, index) => same(item, others[index] as T));
}

export function haveSameText(a: Description, b: Description): boolean {
  return a === b || sameItems(passagesOf(a), passagesOf(b), (x, y) => sameItems(x.texts, y.texts, Object.is));
}
