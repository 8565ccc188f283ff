import { readFile } from "node:fs/promises";
import type { Hono } from "hono";
import { openApiDocument } from "../../api/contracts/openapi.js";
import { createRouter, type DoorContext, jsonResponse } from "../http/door.js";
import type { HttpEnv } from "../http/gate.js";
import { problemReply } from "./rest.js";

const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Huangye API</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="docs/swagger-ui.css">
<div id="api"></div>
<script src="docs/swagger-ui-bundle.js"></script>
<script src="docs/start.js"></script>
</html>`;

const START = `SwaggerUIBundle({ url: "openapi.json", dom_id: "#api", validatorUrl: null });`;

const POLICY =
  "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'";

// The build puts Swagger UI there. This path is the same seen from src/ and from dist/.
const bundled = (file: string) =>
  readFile(new URL(`../../../dist/server/swagger-ui/${file}`, import.meta.url), "utf8");

const files: Record<string, [mediaType: string, read: () => string | Promise<string>]> = {
  "/docs": ["text/html", () => PAGE],
  "/docs/start.js": ["text/javascript", () => START],
  "/docs/swagger-ui-bundle.js": ["text/javascript", () => bundled("swagger-ui-bundle.js")],
  "/docs/swagger-ui.css": ["text/css", () => bundled("swagger-ui.css")],
};

/** The API's description and a page that shows it. They hold nothing of the registry's, so need no token. */
export function docsDoor({ gate, logger }: DoorContext): Hono<HttpEnv> {
  const router = createRouter(logger, problemReply);
  for (const [path, [mediaType, read]] of Object.entries(files)) {
    router.get(path, async () => {
      const headers = { "content-type": `${mediaType}; charset=utf-8`, "content-security-policy": POLICY };
      return new Response(await read(), { headers });
    });
  }
  let document: unknown;
  return router
    .get("/", (context) => context.redirect("docs"))
    .get("/openapi.json", (context) => {
      gate.checkOrigin(context);
      document ??= openApiDocument();
      return jsonResponse(document);
    });
}
