import type { Profile, Searchable } from "./profiles.js";

/** One instance, with the best of its skills that the filter lets through. */
export interface Hit<T> {
  item: T;
  profile: Profile<T>;
  skillIndex: number | undefined;
  score: number;
  confidence: number;
  exactly: "id" | "name" | undefined;
}

/** An agent's hits, the best first. */
export type AgentHits<T> = [Hit<T>, ...Hit<T>[]];

function compareHits<T extends Searchable>(a: Hit<T>, b: Hit<T>): number {
  return b.confidence - a.confidence || b.score - a.score || (a.item.id < b.item.id ? -1 : 1);
}

/** The best agents so far. It sorts only when it holds twice the limit. */
export class Leaders<T extends Searchable> {
  /** An agent that scores under this cannot get in. */
  scoreToBeat = 0;

  readonly #limit: number;
  #agents: AgentHits<T>[] = [];
  #last: Hit<T> | undefined;

  constructor(limit: number) {
    this.#limit = limit;
  }

  /** Takes all the hits of one agent. */
  add(hits: Hit<T>[]): void {
    if (hits.length === 0) return;
    this.#agents.push(hits.sort(compareHits) as AgentHits<T>);
    if (this.#agents.length >= 2 * this.#limit) this.#cut();
  }

  /** Cards made from one template tie by the thousand, and their codes alone can turn them away. */
  winTieWith(score: number, agentCode: string): boolean {
    return this.#last !== undefined && score === this.scoreToBeat && this.#last.item.id < agentCode;
  }

  inOrder(): AgentHits<T>[] {
    this.#cut();
    return this.#agents;
  }

  #cut(): void {
    this.#agents = this.#agents.sort(([a], [b]) => compareHits(a, b)).slice(0, this.#limit);
    this.#last = this.#agents[this.#limit - 1]?.[0];
    if (this.#last) this.scoreToBeat = this.#last.exactly ? Number.POSITIVE_INFINITY : this.#last.score;
  }
}
