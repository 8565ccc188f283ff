import { z } from "zod";
import { formatNames } from "../description/format-names.js";
import { Description, Labels } from "../description/model.js";

export const Health = z
  .object({ status: z.enum(["unknown", "healthy", "unhealthy"]) })
  .meta({ id: "Health" });
export type Health = z.infer<typeof Health>;

/** One instance of an agent as callers see it: its description and the registry's state. */
export const Agent = z
  .object({
    id: z.string().describe("The GB/Z 185.2 identity code, in upper case"),
    description: Description,
    owner: z.string(),
    labels: Labels,
    groups: z.array(z.string()).describe("If not empty, only callers in one of these groups find it"),
    status: z.enum(["registered", "published", "unpublished", "revoked"]),
    health: Health,
    weight: z.number().describe("Its share of calls among the agent's instances"),
    format: z.enum(formatNames).describe("The format of the document as sent"),
    ownId: z.string().optional().describe("The id in that document, if it is no identity code"),
    revision: z.int().describe("The change that last wrote it"),
    createdAt: z.iso.datetime(),
    updatedAt: z.iso.datetime(),
  })
  .meta({ id: "Agent" });
export type Agent = z.infer<typeof Agent>;
