import type { Hono } from "hono";
import { z } from "zod";
import { parseInput } from "../../api/contracts/problem.js";
import { toTutorialCard } from "../../description/formats/gbz185.js";
import type { Filters } from "../../discovery/filter-schema.js";
import type { HuangyeError } from "../../errors.js";
import type { Caller } from "../../identity/caller.js";
import type { Agent } from "../../registry/agent.js";
import { parseJsonObject, readText } from "../http/body.js";
import { createRouter, type DoorContext, type ErrorReply, jsonResponse } from "../http/door.js";
import type { HttpEnv } from "../http/gate.js";
import { queryOf } from "../http/query.js";

/** This protocol's request shape, which asks for more than a record needs. */
const Card = z.object({
  agentId: z.string().min(1, "身份码不能为空"),
  name: z.string(),
  version: z.string(),
  description: z.string(),
  accessAddress: z.string(),
  accessMethod: z.unknown().refine((method) => method !== undefined, "is required"),
  skills: z.array(z.unknown(), "技能列表不能为空").min(1, "技能列表不能为空"),
});

const Query = z
  .object({ name: z.string(), tag: z.string(), keyword: z.string().trim(), skill: z.string() })
  .partial();

/** The discovery service of the GB/Z 185.5 teaching tutorial: `/discover/*` and `/.well-known/agents`. */
export function tutorialDoor({ service, gate, logger }: DoorContext): Hono<HttpEnv> {
  const list = async (caller: Caller, filters: Filters) =>
    (await service.call("listAgents", filters, { caller, unpaged: true })).agents;
  const get = (caller: Caller, id: string) => service.call("getAgent", { id }, { caller }) as Promise<Agent>;
  const search = async (caller: Caller, text: string) => {
    const { results } = await service.call("search", { text }, { caller, unpaged: true });
    return Promise.all(results.flatMap(({ instances }) => instances.map(({ id }) => get(caller, id))));
  };

  return createRouter(logger, errorReply)
    .post("/discover/register", async (context) => {
      const caller = gate.admit(context, "publish");
      const document = await readText(context, service.registry.limits);
      parseInput(Card, parseJsonObject(document));
      const { agent, created } = await service.call("registerAgent", { document }, { caller });
      const { name, discoverable } = agent.description;
      const message = created ? "智能体注册成功" : "智能体更新成功";
      return jsonResponse({ success: true, message, agentId: agent.id, name, discoverable });
    })
    .get("/discover/search", async (context) => {
      const caller = gate.admit(context, "read");
      const { name, tag, keyword } = parseInput(Query, queryOf(context));
      if (!name && !tag && !keyword) return cardList(await list(caller, {}));
      // Any one criterion is enough. Ranked matches come first, because callers take the first.
      const found = await Promise.all([
        keyword ? search(caller, keyword) : [],
        name ? list(caller, { name }) : [],
        tag ? list(caller, { tag }) : [],
      ]);
      return cardList([...new Map(found.flat().map((agent) => [agent.id, agent])).values()]);
    })
    .get("/discover/list", async (context) => cardList(await list(gate.admit(context, "read"), {})))
    .get("/discover/:id", async (context) => {
      const agent = await get(gate.admit(context, "read"), context.req.param("id"));
      return jsonResponse(toTutorialCard(agent.description));
    })
    .get("/.well-known/agents", async (context) => {
      const caller = gate.admit(context, "read");
      const { skill } = parseInput(Query, queryOf(context));
      return cardList(await list(caller, { tag: skill || undefined }));
    });
}

function cardList(agents: Agent[]): Response {
  return jsonResponse({
    count: agents.length,
    agents: agents.map(({ description }) => toTutorialCard(description)),
  });
}

/** FastAPI's: a `detail`, and 422 for bad input. */
function errorReply({ status, message }: HuangyeError): ErrorReply {
  return { status: status === 400 ? 422 : status, body: { detail: message } };
}
