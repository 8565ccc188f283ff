import { z } from "zod";
import { formatNames } from "../description/format-names.js";
import { Description, Labels } from "../description/model.js";

export const Health = z
  .object({
    status: z.enum(["unknown", "healthy", "unhealthy"]),
    reason: z.string().optional().describe("Why it is unhealthy, or cannot be checked"),
    since: z.iso.datetime().optional(),
  })
  .meta({ id: "Health" });
export type Health = z.infer<typeof Health>;

export const Check = z
  .object({ kind: z.enum(["http", "a2a", "mcp", "tcp"]), url: z.string() })
  .meta({ id: "Check" });
export type Check = z.infer<typeof Check>;

export const DEFAULT_WEIGHT = 100;

export const Load = z.number().min(0).describe("How busy it says it is: 0 is idle, and 1 is full");

/** One instance of an agent as callers see it: its description and the registry's state. */
export const Agent = z
  .object({
    id: z.string().describe("The GB/Z 185.2 identity code, in upper case"),
    description: Description,
    owner: z.string(),
    labels: Labels,
    groups: z.array(z.string()).describe("If not empty, only callers in one of these groups find it"),
    status: z.enum(["registered", "published", "unpublished", "revoked"]),
    ttl: z
      .number()
      .optional()
      .describe("It holds a lease: it is removed after so many seconds without a heartbeat"),
    check: Check.optional().describe("How the registry checks its health"),
    health: Health,
    load: Load.optional(),
    weight: z.number().describe("Its share of calls among the agent's instances"),
    format: z.enum(formatNames).describe("The format of the document as sent"),
    ownId: z.string().optional().describe("The id in that document, if it is no identity code"),
    revision: z.int().describe("The change that last wrote it"),
    createdAt: z.iso.datetime(),
    updatedAt: z.iso.datetime(),
  })
  .meta({ id: "Agent" });
export type Agent = z.infer<typeof Agent>;
