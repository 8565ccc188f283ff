import { z } from "zod";
import { Description, Endpoint } from "../description/model.js";
import { Agent } from "../registry/agent.js";

export const Instance = Agent.pick({ id: true, labels: true, health: true, load: true, weight: true })
  .extend({
    version: z.string(),
    endpoints: z.array(Endpoint),
    description: Description.optional().describe(
      "Only if it differs from `agent`'s in more than version and endpoints",
    ),
  })
  .meta({ id: "Instance" });
export type Instance = z.infer<typeof Instance>;

export const SearchResult = z
  .object({
    agent: Agent,
    skillId: z.string().optional().describe("The skill that fits best; absent if the agent lists none"),
    confidence: z.number().describe("The estimated probability that the agent fits"),
    matchedBy: z.array(z.string()).describe("The fields that matched, the strongest first"),
    matchedTerms: z.array(z.string()).describe("The words of the request that matched"),
    instances: z.array(Instance).describe("Every instance of the agent that matches, `agent` included"),
    explanation: z
      .record(z.string(), z.number())
      .optional()
      .describe("With `explain`: what each signal gave"),
  })
  .meta({ id: "SearchResult" });
export type SearchResult = z.infer<typeof SearchResult>;
