import type { Hono } from "hono";
import type { Input } from "../../api/contracts/index.js";
import { contracts } from "../../api/contracts/index.js";
import { readDocument } from "../../description/read.js";
import { toManifest } from "../../description/write.js";
import { HuangyeError } from "../../errors.js";
import { leaseTermsOf } from "../../registry/lease-terms.js";
import { parseJsonObject, readText } from "../http/body.js";
import { createRouter, type DoorContext, jsonResponse } from "../http/door.js";
import type { HttpEnv } from "../http/gate.js";
import { queryOf, typedQuery } from "../http/query.js";

/** The registry of the article on MCP-native agent discovery: `/agents`, with manifests and heartbeats. */
export function articleDoor({ service, gate, logger }: DoorContext): Hono<HttpEnv> {
  const { limits } = service.registry;
  return createRouter(logger, ({ status, message }) => ({ status, body: { error: message } }))
    .post("/agents", async (context) => {
      const caller = gate.admit(context, "publish");
      const document = await readText(context, limits);
      const { description, ownId, format } = readDocument(document, { limits });
      // Its author would have no id to send heartbeats under.
      if (format === "manifest" && !ownId && !description.agentId) {
        throw new HuangyeError("invalid_document", "Missing agent id: give the manifest a metadata.id.");
      }
      const { ttl } = leaseTermsOf(description.discovery);
      const { agent } = await service.call("registerAgent", { document, ttl }, { caller });
      return jsonResponse({ status: "ok", id: agent.ownId ?? agent.id }, 201);
    })
    .put("/agents/:id{.+}/heartbeat", async (context) => {
      const caller = gate.admit(context, "publish");
      const { load } = parseJsonObject(await readText(context, limits)) as Input<"heartbeat">;
      await service.call("heartbeat", { id: context.req.param("id"), load }, { caller });
      return jsonResponse({ status: "ok" });
    })
    .get("/agents", async (context) => {
      const caller = gate.admit(context, "read");
      const given = Object.entries(queryOf(context)).filter(([, value]) => value !== "");
      const filters = typedQuery(contracts.listAgents.input, Object.fromEntries(given));
      const { agents } = await service.call("listAgents", filters, { caller, unpaged: true });
      return jsonResponse({ agents: agents.map(toManifest) });
    });
}
