import { z } from "zod";
import { authenticationAt } from "../../description/formats/authentication.js";
import { compact } from "../../description/json-value.js";
import { Endpoint, Skill } from "../../description/model.js";
import { HuangyeError } from "../../errors.js";
import type { Agent } from "../../registry/agent.js";
import { type Answer, replyStates } from "./driver.js";
import { asJson } from "./parts.js";
import type { Target } from "./target.js";

/** Where a conversation is held, as plain JSON with no secret. It is enough to go on without a registry. */
export const Handle = z.object({
  agentId: z.string(),
  owner: z.string(),
  name: z.string(),
  /** As the record has it, with its placeholders. */
  endpoint: Endpoint,
  skill: Skill.pick({ skillId: true, path: true, inputSchema: true }).optional(),
  contextId: z.string().optional(),
  taskId: z.string().optional(),
  /** The task's state when the handle was made. */
  state: z.enum(replyStates).optional(),
});
export type Handle = z.infer<typeof Handle>;

export function handleFor({ agent, endpoint }: Target, answer: Answer): Handle {
  const { operation, contextId, taskId, state } = answer;
  const { id: agentId, owner, description } = agent;
  return asJson({
    agentId,
    owner,
    name: description.name,
    endpoint: { ...endpoint, authentication: authenticationAt(endpoint, description) },
    skill: operation && {
      skillId: operation.skillId,
      path: operation.path,
      inputSchema: operation.inputSchema,
    },
    contextId,
    taskId,
    state: taskId && state,
  }) as Handle;
}

export function readHandle(value: unknown): Handle {
  const { data } = Handle.safeParse(value);
  if (data) return data;
  throw new HuangyeError(
    "invalid_request",
    "This is no handle of a conversation. Pass `reply.handle` as it is.",
  );
}

/** The conversation's instance. Its record, where there is one, overrules all that the handle says of it. */
export function targetOf(handle: Handle, record: Agent | undefined): Target {
  const { url, protocol, transport } = handle.endpoint;
  const agent = record ?? standIn(handle);
  const spoken = agent.description.endpoints.filter((one) => one.protocol === protocol);
  const endpoint = spoken.find((one) => one.url === url && one.transport === transport) ?? spoken[0];
  if (!endpoint) throw new HuangyeError("invalid_request", `${agent.id} has no ${protocol} endpoint.`);
  return { agent, endpoint, skillId: handle.skill?.skillId };
}

/** A record of what the handle knows, for an instance that has left or while the registry is down. */
function standIn({ agentId, owner, name, endpoint, skill }: Handle): Agent {
  const never = new Date(0).toISOString();
  const blank = {
    skillDescription: "",
    tags: [],
    examples: [],
    inputTypes: [],
    outputTypes: [],
    dependencies: [],
  };
  return {
    id: agentId,
    description: {
      agentId,
      name,
      version: "",
      description: "",
      accessAddress: endpoint.url,
      capabilities: {},
      defaultInputTypes: [],
      defaultOutputTypes: [],
      skills: skill ? [{ ...blank, ...compact(skill), skillName: skill.skillId }] : [],
      discoverable: true,
      available: true,
      endpoints: [endpoint],
    },
    owner,
    labels: {},
    groups: [],
    status: "published",
    health: { status: "unknown" },
    weight: 0,
    format: "gbz185",
    revision: 0,
    createdAt: never,
    updatedAt: never,
  };
}
