import type { RequestSignals } from "../confidence.js";
import type { Profile } from "../profiles.js";
import { type Blend, UNRELATED } from "./blend.js";
import type { Understood } from "./hybrid-evidence.js";

export interface Scored {
  profile: Profile<unknown>;
  skillIndex: number | undefined;
  score: number;
}

/** What is known of a request as a whole, beyond its words. The leader is the best agent in scope. */
export interface HybridSignals extends RequestSignals {
  leaderScore: number;
  leaderWords: number;
  /** Examples are worded as requests are, so they raise a similarity whether they fit or not. */
  leaderExamples: number;
  /** 1 if one of the leader and the request is in Chinese and the other is not, so that no words could match. */
  leaderIsForeign: number;
  /** How far the leader is ahead of the second agent. */
  margin: number;
  clauses: number;
}

const HAN = /\p{Script=Han}/u;

export function signalsOf(request: Understood, whole: Blend, ranked: Scored[]): HybridSignals {
  const [leader] = ranked;
  const second = ranked.find(({ profile }) => profile.agentCode !== leader?.profile.agentCode);
  const leaderScore = leader?.score ?? 0;
  // In a catalogue of one, an unrelated agent stands in for the second.
  const secondScore = second?.score ?? Math.min(UNRELATED, leaderScore);
  const card = leader?.profile.description;
  const skill = card?.skills[leader?.skillIndex ?? 0];
  const cardText = [
    card?.name,
    card?.description,
    skill?.skillDescription,
    ...(skill?.examples ?? []),
  ].join();
  return {
    ...whole.scores.signals,
    leaderScore,
    leaderWords: leader ? whole.wordsOf(leader.profile, leader.skillIndex) : 0,
    leaderExamples: skill?.examples.length ?? 0,
    leaderIsForeign: Number(HAN.test(request.text) !== HAN.test(cardText)),
    margin: leaderScore - secondScore,
    clauses: request.clauses.length,
  };
}
