import type { Fields } from "../fields.js";
import { overLimit } from "../findings.js";
import { compact, isObject, unlessEmpty } from "../json-value.js";
import { messages } from "../messages.js";
import type { Skill } from "../model.js";

/** A format's names for the skill attributes that formats name differently. */
export type SkillKeys = Record<"id" | "name" | "description" | "inputTypes" | "outputTypes", string>;

export const gbzSkillKeys: SkillKeys = {
  id: "skillId",
  name: "skillName",
  description: "skillDescription",
  inputTypes: "inputTypes",
  outputTypes: "outputTypes",
};

/** A2A's names, which ACS shares. */
export const cardSkillKeys: SkillKeys = {
  id: "id",
  name: "name",
  description: "description",
  inputTypes: "inputModes",
  outputTypes: "outputModes",
};

/** Reads a list of skills. `readMore` checks the format's own rules and gives what else it holds. */
export function readSkills(
  parent: Fields,
  key: string,
  keys: SkillKeys,
  readMore: (skill: Fields) => Partial<Skill>,
): Skill[] {
  const { limits } = parent.context;
  const list = parent.peek(key);
  if (Array.isArray(list) && list.length > limits.skills) throw overLimit(limits, "skills");
  const ids = new Set<string>();
  return parent.children(key).map((fields) => {
    const name = fields.text(keys.name);
    const id = fields.code(keys.id) ?? name ?? fields.error(keys.id, messages.required) ?? "";
    if (ids.has(id)) fields.error(keys.id, messages.duplicateSkill);
    ids.add(id);
    const skill: Skill = {
      skillId: id,
      skillName: name ?? id,
      skillDescription: fields.text(keys.description) ?? "",
      tags: fields.texts("tags"),
      examples: fields.texts("examples"),
      inputTypes: fields.texts(keys.inputTypes),
      outputTypes: fields.texts(keys.outputTypes),
      dependencies: [],
    };
    return Object.assign(skill, compact(readMore(fields)));
  });
}

/** What GB/Z descriptions and manifests say of a skill, and cards cannot. */
export function readSkillDetails(fields: Fields): Partial<Skill> {
  const dependencies = fields.list("dependencies");
  const usable = dependencies.filter((item) => typeof item === "string" || isObject(item));
  if (usable.length < dependencies.length) fields.error("dependencies", messages.notDependencies);
  return {
    dependencies: usable,
    inputSchema: fields.json("inputSchema"),
    outputSchema: fields.json("outputSchema"),
    path: fields.text("path"),
    idempotent: fields.flag("idempotent"),
    estimatedCost: fields.json("estimatedCost"),
    // An empty list allows nobody, so it is not the same as none.
    allowedCallers: fields.has("allowedCallers") ? fields.texts("allowedCallers") : undefined,
    metadata: unlessEmpty(fields.json("metadata")),
  };
}

export function adviseIfNoSkills(parent: Fields, key: string, skills: Skill[]): void {
  if (skills.length === 0) parent.advice(key, messages.noSkills);
}

/** A skill with the description and the tag that most formats require. */
export function completed(skill: Skill): Skill {
  return {
    ...skill,
    skillDescription: skill.skillDescription || skill.skillName,
    tags: skill.tags.length > 0 ? skill.tags : [skill.skillName],
  };
}

export function toCardSkill(skill: Skill) {
  const { skillId, skillName, skillDescription, tags, examples, inputTypes, outputTypes } = completed(skill);
  return {
    id: skillId,
    name: skillName,
    description: skillDescription,
    tags,
    examples: unlessEmpty(examples),
    inputModes: unlessEmpty(inputTypes),
    outputModes: unlessEmpty(outputTypes),
  };
}
