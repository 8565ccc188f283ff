import { z } from "zod";
import { formatNames } from "../../description/format-names.js";
import { JsonObject } from "../../description/model.js";
import { Filters } from "../../discovery/filter-schema.js";
import { Agent } from "../../registry/agent.js";
import { LONGEST_TTL, SHORTEST_TTL } from "../../registry/lease-terms.js";
import type { Contract } from "./contract.js";
import { Groups, LabelMap, LabelPatch, Name } from "./fields.js";
import { FieldErrors, Problem } from "./problem.js";

const id = z.string().describe("An identity code, in either letter case");

const registrationOptions = {
  ttl: z.number().min(SHORTEST_TTL).max(LONGEST_TTL).optional().describe("Take a lease of so many seconds"),
  check: z
    .string()
    .regex(/^(auto|none|http|a2a|mcp|tcp|\/\S*)$/, "must be auto, none, http, a2a, mcp, tcp or a path")
    .optional()
    .describe("A health check: auto, none, http, a2a, mcp, tcp, or an HTTP path. By default the document's"),
  labels: z
    .union([z.string(), LabelMap])
    .optional()
    .describe("Added to the document's: `env=production,zone=a`"),
  groups: Groups.optional().describe("Only callers in one of these groups will find it"),
};

const Registration = z.object({ agent: Agent, warnings: FieldErrors, created: z.boolean() });

export const agentContracts = {
  registerAgent: {
    summary: "Register a document in any format, or update the record that it names",
    method: "POST",
    path: "/v1/agents",
    access: "publish",
    textBody: "document",
    input: z.strictObject({
      document: z.unknown(),
      instance: Name.optional().describe("Tells this instance from others, in place of its address"),
      address: z.string().min(1).optional().describe("Wins over the document's address"),
      dryRun: z.boolean().optional().describe("Answer as if it were registered, but change nothing"),
      ...registrationOptions,
    }),
    output: Registration,
    statuses: [201, 200],
  },
  registerAgents: {
    summary: "Register many documents; a bad one does not stop the rest",
    method: "POST",
    path: "/v1/agents/batch",
    access: "publish",
    bodyLimit: "batchBytes",
    input: z.strictObject({
      documents: z.array(z.unknown()).describe("Each an object, or a string of JSON or YAML"),
      ...registrationOptions,
    }),
    output: z.object({ results: z.array(z.union([Registration, z.object({ error: Problem })])) }),
  },
  listAgents: {
    summary: "List agents, oldest first",
    method: "GET",
    path: "/v1/agents",
    access: "read",
    input: Filters.extend({
      limit: z.int().min(1).optional().describe("100 by default"),
      cursor: z.string().optional().describe("The `nextCursor` of the page before"),
    }),
    output: z.object({ agents: z.array(Agent), nextCursor: z.string().optional(), revision: z.int() }),
  },
  getAgent: {
    summary: "Read an agent, or with `format` its bare document",
    method: "GET",
    path: "/v1/agents/{id}",
    access: "read",
    input: z.strictObject({ id, format: z.enum([...formatNames, "original"]).optional() }),
    output: z.union([Agent, JsonObject]),
  },
  listVersions: {
    summary: "The last document sent for each version of an agent, newest first",
    method: "GET",
    path: "/v1/agents/{id}/versions",
    access: "read",
    input: z.strictObject({ id, limit: z.int().min(1).optional().describe("100 by default") }),
    output: z.object({
      versions: z.array(
        z.object({ version: z.string(), document: z.string(), registeredAt: z.iso.datetime() }),
      ),
    }),
  },
  updateAgent: {
    summary: "Set an instance's weight, labels or groups; they survive registering again",
    method: "PATCH",
    path: "/v1/agents/{id}",
    access: "publish",
    input: z.strictObject({
      id,
      weight: z.number().min(0).max(1_000_000).optional(),
      labels: LabelPatch.optional().describe("Merged into the labels; null removes one"),
      groups: Groups.optional().describe("Replaces the groups; an empty list lifts the restriction"),
    }),
    output: Agent,
  },
  removeAgent: {
    summary: "Remove an instance",
    method: "DELETE",
    path: "/v1/agents/{id}",
    access: "publish",
    input: z.strictObject({ id }),
    output: z.void(),
    statuses: [204],
  },
  transferAgent: {
    summary: "Give an agent, with all its instances, to another owner",
    method: "POST",
    path: "/v1/agents/{id}/transfer",
    access: "administer",
    input: z.strictObject({ id, owner: Name }),
    output: z.object({ agents: z.array(Agent) }),
  },
} as const satisfies Record<string, Contract>;
