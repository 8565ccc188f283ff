import { randomUUID } from "node:crypto";
import type { RegisterOptions } from "../client/registry-client.js";
import { type Warn, warnByDefault } from "../client/sources/found.js";
import { type Reading, readDocument } from "../description/read.js";
import { HuangyeError } from "../errors.js";
import { DEFAULT_URL } from "../network/defaults.js";
import { leaseTermsOf } from "../registry/lease-terms.js";
import { type Connect, Enrolment } from "./enrolment.js";
import { advertisedAddress, type DocumentSource, loadDocument } from "./own-document.js";
import { closer } from "./shutdown.js";

export interface AnnounceOptions extends RegisterOptions {
  /** A registry, or several to fail over across. By default `HUANGYE_URL`, then the document's `registryServers`. */
  url?: string | readonly string[];
  /** By default `HUANGYE_TOKEN`. */
  token?: string;
  /** In place of `token`: how to reach the registry at a URL. It is asked before every request. */
  connect?: Connect;
  /** With `false`, no registry is told. */
  registry?: boolean;
  /** Also advertise on the local network. */
  mdns?: boolean;
  /** Asked at each heartbeat: 0 is idle, and 1 is full. */
  load?: () => number;
  /** With `false`, SIGINT and SIGTERM are left to the program. */
  closeOnSignal?: boolean;
  /** Hears of an outage or a late refusal. By default `process.emitWarning`. */
  onWarning?: Warn;
}

export interface Presence {
  /** The instance's id, once a registry has answered. */
  readonly id: string | undefined;
  /** Leaves for good. It never rejects, and waits a few seconds at most. */
  close(): Promise<void>;
}

/** One way of being findable. */
interface Channel {
  id?: string;
  open(): Promise<void>;
  close(): Promise<void>;
}

/** Replicas of one file are told apart by their addresses or, if none is given, by chance. */
export function identityOf({ address: given, instance }: RegisterOptions): RegisterOptions {
  const address = advertisedAddress(given);
  return { address, instance: instance ?? (address ? undefined : randomUUID()) };
}

/**
 * Registers an agent and keeps it registered until `close()` or shutdown. It resolves after one try at the
 * registries: a bad document or a refusal is thrown, and an outage is waited out in the background.
 */
export async function announce(source: DocumentSource, options: AnnounceOptions = {}): Promise<Presence> {
  return announceDocument(await loadDocument(source), options);
}

/** Here a string is always the text, and never a path. */
export async function announceDocument(document: string | object, given: AnnounceOptions): Promise<Presence> {
  const options = { ...given, ...identityOf(given), onWarning: given.onWarning ?? warnByDefault };
  const { registry = true, mdns = false } = options;
  if (!registry && !mdns) {
    throw new HuangyeError("invalid_request", "With no registry and no mDNS, there is nobody to tell.");
  }
  const reading = readDocument(document, { address: options.address });

  const channels: Channel[] = [];
  if (registry) channels.push(await leaseFor(document, reading, options));
  if (mdns) channels.push(new (await import("./lan-listing.js")).LanListing(reading, options));
  const close = closer(async () => {
    await Promise.all(channels.map((channel) => channel.close()));
  }, options.closeOnSignal);
  try {
    for (const channel of channels) await channel.open();
  } catch (error) {
    await close();
    throw error;
  }
  return {
    get id() {
      return channels[0]?.id;
    },
    close,
  };
}

async function leaseFor(
  document: string | object,
  { description: { discovery } }: Reading,
  options: AnnounceOptions & { onWarning: Warn },
): Promise<Channel> {
  const { Lease } = await import("./lease.js");
  const { address, instance, labels, groups, check, token, load, onWarning: warn } = options;
  const { connect = (url) => ({ url, token }), ttl: deregisterAfter = discovery?.deregisterAfter } = options;
  const { ttl, interval } = leaseTermsOf({ ...discovery, deregisterAfter });
  const application = { document, options: { address, instance, labels, groups, check, ttl } };
  const urls = [options.url || process.env.HUANGYE_URL || discovery?.registryServers || []].flat();
  const enrolments = (urls.length > 0 ? urls : [DEFAULT_URL]).map(
    (url) => new Enrolment(url, connect, application),
  );
  return new Lease(enrolments, { interval: interval * 1000, load, warn });
}
