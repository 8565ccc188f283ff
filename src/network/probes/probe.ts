import type { Network } from "../network.js";
import { NetworkError, reasonOf } from "../network-error.js";
import { a2aAttempt } from "./a2a.js";
import { type Attempt, request } from "./attempt.js";
import { mcpAttempt } from "./mcp.js";

/** `refused`: the address guard allowed no contact. A reason never quotes the agent's reply. */
export type ProbeResult = { outcome: "passed" } | { outcome: "failed" | "refused"; reason: string };

/** Takes a timeout in milliseconds, and never throws. */
export type Probe = (timeout: number) => Promise<ProbeResult>;

const attempts = {
  http: (url, network) => async (signal) => {
    const { ok, status } = await request(network, url, { signal });
    if (!ok) throw new Error(`it answered ${status}`);
  },
  tcp: (url, network) => (signal) => network.knock(url, signal),
  a2a: a2aAttempt,
  mcp: mcpAttempt,
} satisfies Record<string, (url: string, network: Network) => Attempt>;

/** Asks one address whether it is alive. It sends no credentials. */
export function createProbe(
  { kind, url }: { kind: keyof typeof attempts; url: string },
  network: Network,
): Probe {
  const attempt: Attempt = attempts[kind](url, network);
  return async (timeout) => {
    try {
      await attempt(AbortSignal.timeout(timeout));
      return { outcome: "passed" };
    } catch (error) {
      const isRefusal =
        error instanceof NetworkError && error.code === "address_refused" && !error.mayHaveArrived;
      return { outcome: isRefusal ? "refused" : "failed", reason: `${url}: ${reasonOf(error)}` };
    }
  };
}
