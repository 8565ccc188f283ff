import { setTimeout as sleep } from "node:timers/promises";
import { readDocument } from "../../description/read.js";
import { startServer, stopServer } from "../../network/http-server.js";
import { type AnnounceOptions, announceDocument, identityOf, type Presence } from "../announce.js";
import { advertisedAddress, type DocumentSource, loadDocument } from "../own-document.js";
import { defaultHostFor, movedTo, portOf } from "../placement.js";
import { closer, DEFAULT_PAUSE_MS } from "../shutdown.js";
import type { Handlers } from "./capability.js";
import { type CapabilityHandler, createHandler, type HandlerOptions, httpEndpointOf } from "./handler.js";

const DEFAULT_GRACE_MS = 30_000;

export interface ServeCapabilitiesOptions extends HandlerOptions, AnnounceOptions {
  /** By default loopback if the agent's address is a loopback one, and otherwise every interface. */
  host?: string;
  /** By default the document's. 0 takes a free one. */
  port?: number;
  /** Milliseconds between leaving and refusing calls, for callers to hear of it. 1,000 by default. */
  pause?: number;
  /** Milliseconds that the calls under way then have to finish. 30,000 by default. */
  grace?: number;
}

export interface ServedAgent extends Presence {
  /** Where it tells callers to reach it. */
  readonly address: string;
  /** Where it listens. */
  readonly port: number;
}

/** A document's capabilities as a fetch-style handler, with health and info routes and the agent's card. */
export async function capabilityHandler(
  source: DocumentSource,
  handlers: Handlers,
  options: HandlerOptions = {},
): Promise<CapabilityHandler> {
  const address = advertisedAddress(options.address);
  return createHandler(readDocument(await loadDocument(source), { address }), handlers, options);
}

/** Listens and announces. On `close()` or shutdown it leaves, lets calls finish, and stops listening. */
export async function serveCapabilities(
  source: DocumentSource,
  handlers: Handlers,
  options: ServeCapabilitiesOptions = {},
): Promise<ServedAgent> {
  const { pause = DEFAULT_PAUSE_MS, grace = DEFAULT_GRACE_MS, registry = true, mdns } = options;
  const { getRequestListener } = await import("@hono/node-server");
  const document = await loadDocument(source);
  const { address: given, instance } = identityOf(options);
  const declared = new URL(httpEndpointOf(readDocument(document)).url);
  const advertised = new URL(httpEndpointOf(readDocument(document, { address: given })).url);
  const host = options.host ?? (mdns ? undefined : defaultHostFor(advertised));

  const { server, port } = await startServer(options.port ?? portOf(declared), host);
  const address = given ?? movedTo(declared, options.host, port);
  let announcing: Promise<Presence> | undefined;
  const close = closer(async () => {
    const presence = await announcing?.catch(() => undefined);
    if (presence) await presence.close().then(() => sleep(pause));
    await stopServer(server, grace);
  }, options.closeOnSignal);

  try {
    const handler = createHandler(readDocument(document, { address }), handlers, options);
    server.on("request", getRequestListener(handler, { overrideGlobalObjects: false }));
    const announcement = { load: handler.load, ...options, address, instance, closeOnSignal: false };
    if (registry || mdns) announcing = announceDocument(document, announcement);
    const presence = await announcing;
    return {
      get id() {
        return presence?.id;
      },
      address,
      port,
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
