import { setTimeout as sleep } from "node:timers/promises";
import { announceDocument, identityOf, type Presence } from "../../agent/announce.js";
import { announceWhileHealthy } from "../../agent/while-healthy.js";
import { contracts } from "../../api/contracts/index.js";
import { parseInput } from "../../api/contracts/problem.js";
import type { RegisterOptions } from "../../client/registry-client.js";
import { HuangyeError, hasCode, messageOf } from "../../errors.js";
import { DEFAULT_URL } from "../../network/defaults.js";
import { isHttpUrl, Network } from "../../network/network.js";
import { createProbe, type Probe } from "../../network/probes/probe.js";
import { leaseTermsOf } from "../../registry/lease-terms.js";
import { type ConnectFlags, connectionOptions } from "../connect.js";
import { oneLine, printNote, printWarning } from "../output.js";
import { readSubject, type Subject, type Whereabouts } from "./subject.js";

const CARD_RETRY_MS = 500;
const LONGEST_CHECK_INTERVAL = 2;

export interface RunFlags extends ConnectFlags, RegisterOptions {
  local?: string;
  pause?: number;
  mdns?: boolean;
  registry: boolean;
}

const note = (message: string) => printNote(oneLine(`huangye: ${message}`));
const alwaysHealthy: Probe = async () => ({ outcome: "passed" });

/** The side of `run` that faces the registry. */
export class Announcer {
  readonly #source: string;
  readonly #flags: RunFlags & Whereabouts;
  readonly #network = new Network();

  constructor(source: string, flags: RunFlags, isChild: boolean) {
    this.#source = source;
    const { labels, groups, ttl, check } = flags;
    parseInput(contracts.registerAgent.input, { document: source, labels, groups, ttl, check });
    this.#flags = { ...flags, ...identityOf(flags), isChild };
  }

  /** A bad file should stop the command before any program starts. A card may not be there until one has. */
  async validate(): Promise<void> {
    if (!isHttpUrl(this.#source)) await this.#read();
  }

  /** Resolves once it has left, and says whether the agent was ever announced. */
  async run(signal: AbortSignal): Promise<boolean> {
    // No check or request for the card is waited out.
    signal.addEventListener("abort", () => this.#network.close());
    const subject = await this.#waitForDocument(signal);
    if (!subject || signal.aborted) return false;
    const { check, description } = subject;
    if (check) note(`Waiting for ${check.url} to be healthy. If it listens elsewhere, give --local.`);
    else if (!this.#flags.isChild) {
      throw new HuangyeError("invalid_request", "A sidecar needs a health check, and this agent has none.");
    }
    const { interval } = leaseTermsOf(description.discovery);
    const vigil = {
      probe: check ? createProbe(check, this.#network) : alwaysHealthy,
      interval: Math.min(interval, LONGEST_CHECK_INTERVAL) * 1000,
      // An agent that comes back may have been upgraded, so its card is read again.
      announce: async () => this.#announce(isHttpUrl(this.#source) ? await this.#read() : subject),
      note,
    };
    return announceWhileHealthy(vigil, signal).catch((error) =>
      signal.aborted ? false : Promise.reject(error),
    );
  }

  #read(): Promise<Subject> {
    return readSubject(this.#source, this.#flags, this.#network);
  }

  async #waitForDocument(signal: AbortSignal): Promise<Subject | undefined> {
    for (let tries = 0; !signal.aborted; tries++) {
      try {
        return await this.#read();
      } catch (error) {
        if (!hasCode(error, "agent_unreachable", "not_found")) throw error;
        if (tries === 0) note(`Waiting for the card. ${messageOf(error)}`);
        await sleep(CARD_RETRY_MS);
      }
    }
    return undefined;
  }

  async #announce({ document, description, address }: Subject): Promise<Presence> {
    const { url, token } = this.#flags;
    const presence = await announceDocument(document, {
      ...this.#flags,
      address,
      // Whoever wrote a fetched card must not choose where the token goes.
      url: url || (isHttpUrl(this.#source) ? DEFAULT_URL : undefined),
      // The token that is found on the server's machine dies with the server.
      connect: (registry) => connectionOptions({ url: registry, token }),
      closeOnSignal: false,
      onWarning: (message) => printWarning(message, "huangye"),
    });
    note(presence.id ? `Announced ${description.name} as ${presence.id}.` : `${description.name} is up.`);
    return presence;
  }
}
