import { isDeepStrictEqual } from "node:util";
import pLimit, { type LimitFunction } from "p-limit";
import type { Probe } from "../../network/probes/probe.js";
import type { Agent, Check, Health } from "../agent.js";
import type { ChangeLog } from "../change-log.js";
import { saveRecord } from "../records.js";
import type { ProbeSettings } from "./settings.js";
import { extendStreak, type Streak, verdictOn } from "./verdict.js";

const JITTER = 0.2;
const SHORTEST_INTERVAL = 1;
/** A result that may change the verdict is confirmed in this part of the interval. */
const CONFIRMATION = 0.25;

interface Patient {
  id: string;
  check: Check;
  probe: Probe;
  graceEndsAt: number;
  streak?: Streak;
  timer?: NodeJS.Timeout;
}

/** Probes the records that have a check, and logs each change of health. */
export class HealthMonitor {
  readonly #log: ChangeLog;
  readonly #probeFor: (check: Check) => Probe;
  readonly #settings: ProbeSettings;
  readonly #limit: LimitFunction;
  readonly #patients = new Map<string, Patient>();
  readonly #unsubscribe: () => void;

  constructor(log: ChangeLog, probeFor: (check: Check) => Probe, settings: ProbeSettings) {
    this.#log = log;
    this.#probeFor = probeFor;
    this.#settings = settings;
    this.#limit = pLimit(settings.concurrency);
    // After a restart the first probes are spread over a whole interval; a newcomer's comes soon.
    for (const [id, { agent }] of log.state.entries("records")) this.#follow(id, agent, 1);
    this.#unsubscribe = log.onRecordChange(({ id, after }) => this.#follow(id, after?.agent, 0.1));
  }

  stop(): void {
    this.#unsubscribe();
    for (const id of this.#patients.keys()) this.#follow(id, undefined, 0);
  }

  #follow(id: string, agent: Agent | undefined, spread: number): void {
    const known = this.#patients.get(id);
    if (isDeepStrictEqual(known?.check, agent?.check)) return;
    clearTimeout(known?.timer);
    this.#patients.delete(id);
    if (!agent?.check) return;
    const graceEndsAt = performance.now() + this.#settings.grace * 1000;
    const patient = { id, check: agent.check, probe: this.#probeFor(agent.check), graceEndsAt };
    this.#patients.set(id, patient);
    this.#schedule(patient, agent, Math.random() * spread);
  }

  /** Each wait starts when the last probe has ended, so one instance's probes never overlap. */
  #schedule(patient: Patient, { description }: Agent, intervals: number): void {
    // An agent that heartbeats often wants its failure noticed as quickly.
    const wished = Math.max(description.discovery?.heartbeatInterval ?? Infinity, SHORTEST_INTERVAL);
    const wait = Math.min(this.#settings.interval, wished) * intervals * 1000;
    patient.timer = setTimeout(() => this.#examine(patient), wait).unref();
  }

  #agentOf(patient: Patient): Agent | undefined {
    return this.#patients.get(patient.id) === patient
      ? this.#log.state.get("records", patient.id)?.agent
      : undefined;
  }

  async #examine(patient: Patient): Promise<void> {
    const result = await this.#limit(
      () => this.#agentOf(patient) && patient.probe(this.#settings.timeout * 1000),
    );
    const agent = this.#agentOf(patient);
    if (!result || !agent) return;
    patient.streak = extendStreak(patient.streak, result, new Date().toISOString());
    const verdict = verdictOn(agent.health, patient.streak, performance.now() < patient.graceEndsAt);
    const isRecovering = !verdict && result.outcome === "passed" && agent.health.status === "unhealthy";
    this.#schedule(patient, agent, (isRecovering ? CONFIRMATION : 1) * (1 + JITTER * (Math.random() - 0.5)));
    // If the database is away, the next probe comes to the same verdict.
    if (verdict) await this.#record(patient, verdict).catch(() => {});
  }

  #record({ id, check }: Patient, health: Health): Promise<void> {
    return this.#log.write((draft) => {
      const record = draft.get("records", id);
      if (!record || !isDeepStrictEqual(record.agent.check, check)) return;
      saveRecord(draft, { ...record, agent: { ...record.agent, health } });
    });
  }
}

/** For a registry that probes nobody: an old verdict could never be lifted. */
export function forgetVerdicts(log: ChangeLog): Promise<void> {
  return log.write((draft) => {
    for (const [, record] of [...draft.entries("records")]) {
      if (record.agent.health.since === undefined) continue;
      saveRecord(draft, { ...record, agent: { ...record.agent, health: { status: "unknown" } } });
    }
  });
}
