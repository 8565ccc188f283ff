import { z } from "zod";
import { Labels } from "../description/model.js";
import { Role } from "./caller.js";

export const Token = z
  .object({
    id: z.string(),
    name: z.string().describe("The owner that it acts as"),
    role: Role,
    groups: z.array(z.string()),
    labels: Labels,
    expiresAt: z.iso.datetime().optional(),
    createdAt: z.iso.datetime(),
  })
  .meta({ id: "Token" });
export type Token = z.infer<typeof Token>;
