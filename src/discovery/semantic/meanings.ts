import type { Description, Skill } from "../../description/model.js";
import { withoutRefusals } from "../text/refusals.js";
import { inputWordsOf } from "../text/schema-words.js";

/** More would only blur the mean, and cost time. */
const MAX_EXAMPLES = 16;
const MAX_INPUT_WORDS = 12;

/** A slot's vector is the weighted mean of these texts' vectors. With none, the slot has no vector. */
export type Meaning = [text: string, weight: number][];

/** A meaning for the agent's slot, and one for each skill's. */
export function meaningsOf(agent: Description): Meaning[] {
  const { skills } = agent;
  const own = sentenceOf(agent.name, agent.description);
  // The more skills an agent has, the less its own description says of any one.
  const ownWeight = 1 / Math.sqrt(skills.length);
  const ofSkill = (skill: Skill): Meaning => {
    const inputs = inputWordsOf(skill.inputSchema).slice(0, MAX_INPUT_WORDS).map(spelledOut).join(", ");
    const text = sentenceOf(skill.skillName, skill.skillDescription) + (inputs && ` (${inputs})`);
    const texts = [...(text && text !== own ? [text] : []), ...skill.examples.slice(0, MAX_EXAMPLES)];
    return [[own, ownWeight], ...texts.map((one): [string, number] => [one, 1])];
  };
  return [skills.length === 1 ? [] : [[own, 1]], ...skills.map(ofSkill)];
}

function sentenceOf(name: string, description: string): string {
  const [words, text] = [spelledOut(name), withoutRefusals(description)];
  if (!text) return words;
  return text.toLowerCase().startsWith(words.toLowerCase()) ? text : `${words}: ${text}`;
}

/** Models know words better than identifiers. */
function spelledOut(name: string): string {
  return name
    .replace(/([a-z0-9])([A-Z])/g, "$1 $2")
    .replace(/[_./-]+/g, " ")
    .trim();
}
