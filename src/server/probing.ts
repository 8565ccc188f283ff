import type { NetworkOptions } from "../network/guarded-connector.js";
import { Network } from "../network/network.js";
import { createProbe } from "../network/probes/probe.js";
import type { ChangeLog } from "../registry/change-log.js";
import { HealthMonitor } from "../registry/health/monitor.js";
import { defaultProbeSettings, type ProbeSettings } from "../registry/health/settings.js";
import { isLoopback } from "./http/origins.js";

export interface ProbeOptions extends Partial<ProbeSettings> {
  network?: NetworkOptions;
}

/** A registry that others can reach must not be their way to this machine's own ports. */
export function startProbing(
  log: ChangeLog,
  host: string,
  options: ProbeOptions,
): { close(): Promise<void> } {
  const { network: { refuse = [], ...dialling } = {}, ...settings } = options;
  const network = new Network({ ...dialling, refuse: isLoopback(host) ? refuse : [...refuse, "loopback"] });
  const monitor = new HealthMonitor(log, (check) => createProbe(check, network), {
    ...defaultProbeSettings,
    ...settings,
  });
  return {
    close() {
      monitor.stop();
      return network.close();
    },
  };
}
