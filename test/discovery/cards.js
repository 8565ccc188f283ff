import { readFileSync } from "node:fs";
import { parse } from "yaml";

export const everyone = { key: "everyone", admits: () => true };

export const idOf = (agent, instance = 1) => `1.2.156.3088.1.TEST.TEST.${agent}.${instance}`;

/** An item with only what a matcher reads. */
export function itemOf(id, { name = "", description = "", skills = [], ...rest }) {
  const blank = { skillId: "", skillName: "", skillDescription: "", tags: [], examples: [] };
  return {
    id,
    description: { name, description, skills: skills.map((skill) => ({ ...blank, ...skill })), ...rest },
  };
}

/** The everyday requests, one set a language, in the shape of an evaluation set. */
export function everydaySets() {
  const languages = parse(readFileSync(new URL("everyday-requests.yaml", import.meta.url), "utf8"));
  return Object.entries(languages).map(([language, { agents, unanswerable }]) => {
    const entries = Object.entries(agents);
    return {
      name: `everyday-${language}`,
      agents: entries.map(([name, [description]], index) => ({ agentId: idOf(index), name, description })),
      queries: [
        ...entries.flatMap(([, [, ...texts]], index) =>
          texts.map((text) => ({ text, relevant: [idOf(index)] })),
        ),
        ...unanswerable.map((text) => ({ text, relevant: [] })),
      ],
    };
  });
}
