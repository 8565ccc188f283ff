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

const { counterparts, ...languages } = parse(
  readFileSync(new URL("everyday-requests.yaml", import.meta.url), "utf8"),
);

/** The everyday requests as evaluation sets: for each language, bare cards and cards with two examples. */
export function everydaySets() {
  return Object.entries(languages).flatMap(([language, requests]) => [
    setOf(`everyday-${language}`, requests, 0),
    setOf(`everyday-${language} with examples`, requests, 2),
  ]);
}

/** Each language's requests, put to the other's bare cards. */
export function crossLanguageSets() {
  const pairs = Object.entries(counterparts).map(([zh, en]) => ({ zh, en }));
  const across = (asked, described) => {
    const entryOf = (pair) => [
      languages[described].agents[pair[described]][0],
      ...languages[asked].agents[pair[asked]].slice(1),
    ];
    const agents = Object.fromEntries(pairs.map((pair) => [pair[described], entryOf(pair)]));
    return setOf(`everyday-${asked} on ${described} cards`, { ...languages[asked], agents }, 0);
  };
  return [across("zh", "en"), across("en", "zh")];
}

/** An agent's first requests become its examples, and are then not asked. */
function setOf(name, { agents, unanswerable }, exampleCount) {
  const entries = Object.entries(agents).map(([name, [description, ...texts]], index) => ({
    card: { agentId: idOf(index), name, description, skills: [{ examples: texts.slice(0, exampleCount) }] },
    texts: texts.slice(exampleCount),
  }));
  return {
    name,
    agents: entries.map(({ card }) => card),
    queries: [
      ...entries.flatMap(({ card, texts }) => texts.map((text) => ({ text, relevant: [card.agentId] }))),
      ...unanswerable.map((text) => ({ text, relevant: [] })),
    ],
  };
}
