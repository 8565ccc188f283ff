import type { Hono } from "hono";
import { HuangyeError } from "../../errors.js";
import { articleDoor } from "../doors/article.js";
import { docsDoor } from "../doors/docs.js";
import { problemReply, restDoor } from "../doors/rest.js";
import { tutorialDoor } from "../doors/tutorial.js";
import { createRouter, type DoorContext, jsonResponse } from "./door.js";
import type { HttpEnv } from "./gate.js";

const doors = [restDoor, tutorialDoor, articleDoor, docsDoor];

const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"];

export function createApp(doorContext: DoorContext): Hono<HttpEnv> {
  const app = createRouter(doorContext.logger, problemReply);
  for (const door of doors) app.route("/", door(doorContext));

  // The listener opens only once the catalogue is loaded, so alive is also ready.
  app.on("GET", ["/healthz", "/readyz"], () => jsonResponse({ status: "ok" }));

  return app.notFound((context) => {
    doorContext.gate.checkOrigin(context);
    const { method, path } = context.req;
    const allow = METHODS.filter((other) => app.router.match(other, path)[0].length > 0).join(", ");
    if (!allow) throw new HuangyeError("not_found", "There is no such route. /docs lists them.");
    context.env.outgoing.setHeader("allow", allow);
    if (method !== "OPTIONS") throw new HuangyeError("method_not_allowed", `This route takes ${allow}.`);
    return context.body(null, 204, {
      "access-control-allow-methods": `${allow}, OPTIONS`,
      "access-control-allow-headers": "Authorization, Content-Type",
    });
  });
}
