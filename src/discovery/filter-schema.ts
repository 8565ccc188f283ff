import { z } from "zod";
import { Labels } from "../description/model.js";

const text = z.string().min(1);
const oneOrAll = z.union([text, z.array(text)]);

/** All that are given must hold. */
export const Filters = z
  .strictObject({
    id: text.describe("An identity code, or an agent's code without the instance serial"),
    name: text.describe("Part of the name or alias"),
    capability: text.describe("A skill's id exactly, or its beginning and a `*`"),
    skill: oneOrAll.describe("A skill's id or name, in any letter case"),
    tag: oneOrAll.describe("A tag of the agent or of one of its skills"),
    labels: z
      .union([z.string(), Labels])
      .describe("A selector such as `env=production,zone in (a,b),!canary`"),
    owner: text,
    inputType: oneOrAll.describe("A media type that a skill accepts"),
    outputType: oneOrAll.describe("A media type that a skill gives"),
    protocol: text.describe("An endpoint's protocol (a2a, mcp, http, …) or transport"),
    version: text.describe("A semantic version range, or an exact version"),
    servingArea: text.describe("Part of the serving area that the agent states"),
    available: z.boolean(),
    paid: z.boolean(),
    include: z.literal("all").describe("Also the hidden records that the caller owns or administers"),
  })
  .partial();
export type Filters = z.infer<typeof Filters>;
