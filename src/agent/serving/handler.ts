import { problemOf } from "../../api/contracts/problem.js";
import type { Declaration, Endpoint } from "../../description/model.js";
import { HuangyeError } from "../../errors.js";
import { defaultLimits } from "../../limits.js";
import { CARD_PATHS } from "../../network/well-known.js";
import { publicCard } from "../own-document.js";
import { type AdmissionOptions, admissionFor } from "./admission.js";
import { bindCapabilities, type Capability, type Handlers, InputError } from "./capability.js";
import { readJson } from "./json-body.js";
import { Routes } from "./routes.js";

const DEFAULT_CAPACITY = 16;

export interface HandlerOptions extends AdmissionOptions {
  /** Where callers reach it. By default `HUANGYE_ADVERTISE_URL`, or else the document's address. */
  address?: string;
  /** The most that a call's body may hold. 1 MiB by default. */
  maxBodyBytes?: number;
  /** So many calls at once are a load of 1. More are served all the same. 16 by default. */
  capacity?: number;
  /** With `false`, the health routes answer 503. */
  isHealthy?: () => boolean | Promise<boolean>;
  /** Gets the errors that callers are not shown. By default `console.error`. */
  onError?: (error: unknown, capability?: string) => void;
}

export interface CapabilityHandler {
  (request: Request): Promise<Response>;
  /** The calls under way, as a share of the capacity: for `announce`. */
  load(): number;
}

/** The endpoint that the handler stands behind. */
export function httpEndpointOf({ description }: Declaration): Endpoint {
  const [endpoint] = description.endpoints;
  if (endpoint?.protocol === "http" && URL.canParse(endpoint.url)) return endpoint;
  throw new HuangyeError("invalid_document", "The first endpoint must have the protocol http and a URL.");
}

export function createHandler(
  declaration: Declaration,
  handlers: Handlers,
  options: HandlerOptions,
): CapabilityHandler {
  const { maxBodyBytes = defaultLimits.documentBytes, capacity = DEFAULT_CAPACITY } = options;
  const { isHealthy = () => true, onError = logError } = options;
  const { description } = declaration;
  const endpoint = httpEndpointOf(declaration);
  const capabilities = bindCapabilities(description.skills, handlers);
  const authorize = admissionFor(description, options);
  const card = publicCard({ ...declaration, description: { ...description, endpoints: [endpoint] } });
  let calls = 0;
  const load = () => calls / capacity;

  /** Even a `HuangyeError` is hidden: it may be about a call that the handler made. */
  async function hidingErrors<Result>(work: () => Result | Promise<Result>, capability?: string) {
    try {
      return await work();
    } catch (error) {
      if (error instanceof InputError) throw error;
      onError(error, capability);
      throw new HuangyeError("internal", "The agent failed. Its log says why.");
    }
  }

  async function answerCall({ name, call }: Capability, request: Request): Promise<Response> {
    // Browsers send it with every POST, also for a page that has pointed its own name at this machine.
    if (request.headers.has("origin"))
      throw new HuangyeError("forbidden", "Web pages may not call this agent.");
    if (!(await hidingErrors(() => authorize(request, name), name))) {
      throw new HuangyeError("unauthenticated", "The credentials are missing or not accepted.");
    }
    const input = await readJson(request, maxBodyBytes);
    calls++;
    const output = await hidingErrors(() => call(input, { request }), name).finally(() => calls--);
    return new Response(output, { headers: { "content-type": "application/json" } });
  }

  async function answerHealth(): Promise<Response> {
    if (await hidingErrors(isHealthy)) return Response.json({ status: "healthy" });
    throw new HuangyeError("unavailable", "The agent is not healthy.");
  }

  function answerInfo(): Response {
    const { name, version } = description;
    const paths = capabilities.map(({ name, path }) => ({ name, path }));
    return Response.json({ name, version, address: endpoint.url, capabilities: paths, load: load() });
  }

  const routes = new Routes(new URL(endpoint.url).pathname);
  routes.add("GET", "/info", answerInfo);
  for (const path of CARD_PATHS) routes.add("GET", path, () => Response.json(card));
  for (const path of ["/healthz", endpoint.healthCheck ?? []].flat()) routes.add("GET", path, answerHealth);
  for (const each of capabilities) routes.add("POST", each.path, (request) => answerCall(each, request));

  async function handle(request: Request): Promise<Response> {
    try {
      return await routes.find(request)(request);
    } catch (error) {
      if (!(error instanceof HuangyeError)) throw error;
      const headers = { "content-type": "application/problem+json" };
      return Response.json(problemOf(error), { status: error.status, headers });
    }
  }
  return Object.assign(handle, { load });
}

function logError(error: unknown, capability = "The health check"): void {
  console.error("%s failed:", capability, error);
}
