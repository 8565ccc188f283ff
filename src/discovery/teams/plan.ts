import { agentCodeOf } from "../../description/identity-code.js";
import type { SearchResult } from "../search-result.js";
import { joined, type Need, needsOf } from "./needs.js";
import type { Member, Team } from "./team.js";

const MAX_NEEDS = 12;

export const teamParameters = {
  /** A member takes on a further need if it fits it at least this well, beside the best agent for that need. */
  announced: 0.9,
  /** The same for a sentence that may only go on with the last need. */
  unannounced: 0.3,
  /** And so well must such a sentence fit somebody to be a need at all. */
  standalone: 0.5,
};

/** The agents that fit a text, best first. */
export type Rank = (text: string) => Promise<SearchResult[]>;

const isSameSkill = (a: Member, b: SearchResult): boolean =>
  agentCodeOf(a.agent.id) === agentCodeOf(b.agent.id) && a.skillId === b.skillId;

/** As few agents as cover a request's needs, in the order of the needs. */
export async function planTeam(request: string, rank: Rank): Promise<Team> {
  const all = needsOf(request);
  const needs = all.length === 1 ? [{ text: request, isAnnounced: false }] : all.slice(0, MAX_NEEDS);
  const rankings = await Promise.all(needs.map(({ text }) => rank(text)));
  const team: Team = { members: [], unmet: [] };
  for (const [at, need] of needs.entries()) assign(team, need, rankings[at] ?? []);
  team.unmet.push(...all.slice(MAX_NEEDS).map(({ text }) => text));
  return team;
}

function assign({ members, unmet }: Team, { text, isAnnounced }: Need, ranking: SearchResult[]): void {
  const [best] = ranking;
  const last = members.at(-1);
  if (!isAnnounced && last && (best?.confidence ?? 0) < teamParameters.standalone) {
    last.need = joined(last.need, text);
    return;
  }
  if (!best) {
    unmet.push(text);
    return;
  }
  const goodEnough = best.confidence * (isAnnounced ? teamParameters.announced : teamParameters.unannounced);
  const able = members.find((member) =>
    ranking.some((result) => result.confidence >= goodEnough && isSameSkill(member, result)),
  );
  if (able) able.need = joined(able.need, text);
  else members.push({ need: text, agent: best.agent, skillId: best.skillId, confidence: best.confidence });
}
