import { getRequestListener } from "@hono/node-server";
import { type DestinationStream, type LevelWithSilent, pino } from "pino";
import { newTokenSecret } from "../identity/token-secret.js";
import { DEFAULT_HOST, DEFAULT_PORT } from "../network/defaults.js";
import { forgetVerdicts } from "../registry/health/monitor.js";
import { loadAdminToken } from "./admin-token.js";
import { followCards } from "./cards/follow.js";
import { createApp } from "./http/app.js";
import { EventStreams } from "./http/event-streams.js";
import { Gate } from "./http/gate.js";
import { listen } from "./http/listen.js";
import { type ProbeOptions, startProbing } from "./probing.js";
import { openService, type Service, type ServiceOptions } from "./service.js";

export interface ServeOptions extends ServiceOptions {
  host?: string;
  /** 0 takes any free port. */
  port?: number;
  /** The address that others reach it by. */
  url?: string;
  /** A folder of documents to register and follow. */
  cards?: string;
  /** Anyone may read what is discoverable and unrestricted. */
  public?: boolean;
  /** `public`, and anyone may publish as one anonymous owner. */
  open?: boolean;
  /** Origins whose pages may call the API. */
  cors?: string[];
  /** `false`: never contact agents. Otherwise, how to check those that declare or ask for it. */
  probes?: boolean | ProbeOptions;
  /** In place of `admin.token` in the data folder. */
  adminToken?: string;
  logLevel?: LevelWithSilent;
  /** Takes each JSON line of the log. By default standard error. */
  logTo?: DestinationStream;
}

export interface Server extends Service {
  url: string;
  /** How this machine reaches it, whatever `url` says. */
  localUrl: string;
  adminToken: string;
  /** An administrator's token that dies with this server, so a copy left behind is worth nothing. */
  localToken: string;
}

/** Starts a registry. It resolves once the registry answers, with its stored records and cards loaded. */
export async function serve(options: ServeOptions): Promise<Server> {
  const {
    host = DEFAULT_HOST,
    port = DEFAULT_PORT,
    probes = true,
    logLevel = "info",
    logTo = process.stderr,
  } = options;
  const logger = pino(
    { level: logLevel, base: undefined, formatters: { level: (level) => ({ level }) } },
    logTo,
  );
  const service = await openService({
    ...options,
    onModelNews(level, message) {
      logger[level](message);
      options.onModelNews?.(level, message);
    },
  });
  const parts: { close(): Promise<void> }[] = [service];
  const close = async () => {
    for (const part of parts.splice(0).reverse()) await part.close();
  };

  try {
    const adminToken = options.adminToken ?? (await loadAdminToken(options.data));
    const localToken = newTokenSecret();
    const gate = new Gate(service.registry, { ...options, host, adminTokens: [adminToken, localToken] });
    // No lease runs until agents can renew it.
    service.registry.leases.stop();
    if (options.cards !== undefined) parts.push(await followCards(options.cards, service.registry, logger));
    const { log, leases, limits } = service.registry;
    if (probes) parts.push(startProbing(log, host, probes === true ? {} : probes));
    else await forgetVerdicts(log);

    const streams = new EventStreams(gate, limits);
    const app = createApp({ service, gate, streams, logger });
    const listener = await listen(getRequestListener(app.fetch), host, port);
    parts.push(listener, streams);
    leases.start();
    const { localUrl } = listener;
    return { ...service, url: options.url ?? localUrl, localUrl, adminToken, localToken, close };
  } catch (error) {
    await close();
    throw error;
  }
}
