/**
 * The annex carries what a format has no field for, in GB/Z spelling. It only ever fills gaps, so an edit to
 * the document's own fields always counts, and it holds no address.
 */
import type { Fields } from "../fields.js";
import { compact, isEmpty, isObject, pick, unlessEmpty } from "../json-value.js";
import type { Declaration, JsonObject } from "../model.js";
import { readLabels, readOptionalAttributes } from "./attributes.js";
import { gbzSkillKeys, readSkillDetails, readSkills } from "./skills.js";

/** Its key in a format's free-form object. */
export const ANNEX_KEY = "gbz185";

export function applyAnnex(declaration: Declaration, annex: Fields): void {
  const { description } = declaration;
  const attributes = readOptionalAttributes(annex);
  fillGaps(description, attributes);
  description.discoverable &&= attributes.discoverable;
  description.available &&= attributes.available;
  fillGaps(declaration, { labels: readLabels(annex), ownId: annex.code("ownId") });

  const skills = readSkills(annex, "skills", gbzSkillKeys, readSkillDetails);
  const byId = new Map(skills.map((skill) => [skill.skillId, skill]));
  for (const skill of description.skills) fillGaps(skill, byId.get(skill.skillId) ?? {});
  // An MCP document has no skills of its own.
  if (description.skills.length === 0) description.skills = skills;
}

/** What must be added to `written`, a document read back, to make it `original` again. */
export function annexFor(original: Declaration, written: Declaration): JsonObject | undefined {
  const { name, version, description, accessAddress, accessMethod, endpoints, skills, ...attributes } =
    original.description;
  const writtenSkills = new Map(written.description.skills.map((skill) => [skill.skillId, skill]));
  const skillGaps = skills.flatMap((skill) => {
    const gaps = gapsIn(writtenSkills.get(skill.skillId) ?? {}, skill);
    return isEmpty(gaps) ? [] : [{ skillId: skill.skillId, ...gaps }];
  });
  const annex = compact<JsonObject>({
    ...gapsIn(written.description, attributes),
    discoverable: attributes.discoverable ? undefined : false,
    available: attributes.available === written.description.available ? undefined : false,
    ...gapsIn({ ...written }, { labels: original.labels, ownId: original.ownId }),
    skills: unlessEmpty(skillGaps),
  });
  // Without its scheme, the rest of the block would not read back.
  if (isObject(annex.authentication)) {
    annex.authentication = { ...pick(attributes.authentication ?? {}, ["scheme"]), ...annex.authentication };
  }
  return unlessEmpty(annex);
}

/** An empty list of callers allows nobody; any other empty value says nothing. */
export function saysNothing(key: string | number, value: unknown): boolean {
  return key === "allowedCallers" ? value === undefined : isEmpty(value);
}

function fillGaps(target: object, source: object): void {
  const fields = target as JsonObject;
  for (const [key, value] of Object.entries(source)) {
    if (saysNothing(key, value)) continue;
    const present = ownValue(fields, key);
    if (isEmpty(present)) fields[key] = value;
    else if (isObject(present) && isObject(value)) fillGaps(present, value);
  }
}

function gapsIn(written: JsonObject, original: JsonObject): JsonObject {
  const gaps: JsonObject = {};
  for (const [key, value] of Object.entries(original)) {
    if (saysNothing(key, value)) continue;
    const present = ownValue(written, key);
    if (saysNothing(key, present)) gaps[key] = value;
    else if (isObject(present) && isObject(value)) gaps[key] = unlessEmpty(gapsIn(present, value));
  }
  return compact(gaps);
}

function ownValue(object: JsonObject, key: string): unknown {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}
