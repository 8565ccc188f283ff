import { z } from "zod";
import { Agent } from "../../registry/agent.js";

export const Member = z
  .object({
    need: z
      .string()
      .describe("The part of the request that it serves, or the skill that another member depends on"),
    agent: Agent,
    skillId: z.string().optional(),
    confidence: z.number(),
    neededBy: z.string().optional().describe("For a dependency: the skill that has it"),
  })
  .meta({ id: "Member" });
export type Member = z.infer<typeof Member>;

export const Team = z
  .object({
    members: z.array(Member).describe("In the order to call them"),
    unmet: z.array(z.string()).describe("The needs and dependencies that nobody serves"),
  })
  .meta({ id: "Team" });
export type Team = z.infer<typeof Team>;
