import { z } from "zod";
import { Filters } from "../../discovery/filter-schema.js";
import { Load } from "../../registry/agent.js";
import { WatchEvent } from "../../registry/watch-event.js";
import type { Contract } from "./contract.js";

export const livenessContracts = {
  heartbeat: {
    summary: "Renew an instance's lease; 404 means register again",
    method: "PUT",
    path: "/v1/agents/{id}/heartbeat",
    access: "publish",
    input: z.strictObject({
      id: z.string().describe("An identity code, or the own id of the caller's latest instance that has it"),
      load: Load.optional(),
    }),
    output: z.object({
      ttl: z.number().optional().describe("Seconds until the lease lapses, if it holds one"),
    }),
  },
  watch: {
    summary: "Follow the changes to the agents that pass the filters, as server-sent events",
    method: "GET",
    path: "/v1/watch",
    access: "read",
    input: Filters.extend({
      since: z
        .string()
        .optional()
        .describe(
          "An event's id or a list's revision; by default, now. The header Last-Event-ID wins over it",
        ),
      snapshot: z
        .boolean()
        .optional()
        .describe("Without `since`, start with a `put` for each agent there is"),
      load: z.boolean().optional().describe("Also `load` events, at most one a second for an instance"),
      progress: z
        .boolean()
        .optional()
        .describe("Also a `progress` event once caught up, and then every 10 s"),
    }),
    output: WatchEvent,
    streams: true,
  },
} as const satisfies Record<string, Contract>;
