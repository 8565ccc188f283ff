import { z } from "zod";
import { Filters } from "../../discovery/filter-schema.js";
import { SearchResult } from "../../discovery/search-result.js";
import { Team } from "../../discovery/teams/team.js";
import type { Contract } from "./contract.js";

export const discoveryContracts = {
  search: {
    summary: "Find the agents that fit a request, best first",
    method: "POST",
    path: "/v1/search",
    access: "read",
    input: Filters.extend({
      text: z.string().trim().min(1).describe("A request in Chinese or English, a name or an id"),
      limit: z.int().min(1).optional().describe("10 by default"),
      minConfidence: z.number().min(0).max(1).optional().describe("0 gives the whole ranking"),
      explain: z.boolean().optional(),
    }),
    output: z.object({ results: z.array(SearchResult) }),
  },
  planTeam: {
    summary: "Find a few agents that together cover a request with several needs",
    method: "POST",
    path: "/v1/teams",
    access: "read",
    input: Filters.extend({
      text: z.string().trim().min(1),
      minConfidence: z.number().min(0).max(1).optional().describe("How well an agent must fit its need"),
    }),
    output: Team,
  },
  getStatus: {
    summary: "The registry's version, revision and way of matching",
    method: "GET",
    path: "/v1/status",
    access: "read",
    input: z.strictObject({}),
    output: z.object({
      version: z.string(),
      revision: z.int(),
      matching: z.object({
        mode: z.enum(["lexical", "loading", "hybrid"]),
        model: z.string().nullable(),
        pending: z.int().describe("Records not yet embedded"),
      }),
    }),
  },
} as const satisfies Record<string, Contract>;
