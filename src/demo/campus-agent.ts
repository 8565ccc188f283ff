/** A demo agent: what its card says, and how it works out an answer. */
export interface CampusAgent {
  name: string;
  description: string;
  skill: { id: string; name: string; description: string; tags: string[]; examples: string[] };
  answer(request: string, now: Date): string;
}
