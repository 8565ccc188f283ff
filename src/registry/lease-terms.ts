import type { Description } from "../description/model.js";

/** In seconds. */
export const SHORTEST_TTL = 1;
export const LONGEST_TTL = 7 * 24 * 60 * 60;

const DEFAULT_INTERVAL = 30;
const BEATS_PER_LEASE = 3;

/** The lease that a document asks for, and how often to renew it. In seconds. */
export function leaseTermsOf(discovery: Description["discovery"] = {}): { ttl: number; interval: number } {
  const { heartbeatInterval, deregisterAfter } = discovery;
  const asked = deregisterAfter ?? BEATS_PER_LEASE * (heartbeatInterval ?? DEFAULT_INTERVAL);
  const ttl = Math.min(Math.max(asked, SHORTEST_TTL), LONGEST_TTL);
  // Whatever the document says, one heartbeat must be able to come late.
  return { ttl, interval: Math.min(heartbeatInterval ?? ttl / BEATS_PER_LEASE, ttl / 2) };
}
