import { stemmer } from "stemmer";
import { isUnspaced, segmentsOf, tokensOf } from "../../dist/discovery/text/tokens.js";
import { classOf } from "../../dist/discovery/text/words.js";
import { shuffled } from "./sets.js";

const KEYWORDS = 200;

/** The sets have only sentences, but people also type one word. Every agent that carries the word fits it. */
export function keywordSetFrom({ name, agents }) {
  const texts = agents.map((card) =>
    JSON.stringify([card.name, card.description, card.skills]).toLowerCase(),
  );
  const queries = shuffled(agents, "keywords")
    .slice(0, KEYWORDS)
    .flatMap(({ description }, index) => shuffled(keywordsIn(description), index).slice(0, 1))
    .map((text) => {
      // The stem of `query` is `queri`, which `query` does not contain.
      const root = stemmer(text).replace(/i$/, "");
      return {
        text,
        relevant: agents.filter((_, index) => texts[index].includes(root)).map(({ agentId }) => agentId),
      };
    });
  return { name: `keywords of ${name}`, agents, queries };
}

function keywordsIn(description) {
  return tokensOf(description.toLowerCase())
    .flatMap((token) => (isUnspaced(token) ? segmentsOf(token) : [token]))
    .filter((word) => word.length > 1 && classOf(word) === "contentWord");
}
