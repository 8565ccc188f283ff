import { compileFilters } from "../../discovery/filters.js";
import { parseCursor } from "../../registry/cursor.js";
import { latestWithOwnId } from "../../registry/identify.js";
import { managedRecord, noSuchAgent } from "../../registry/records.js";
import { viewOf } from "../../registry/visibility.js";
import { Watcher } from "../../registry/watcher.js";
import type { livenessContracts } from "../contracts/liveness.js";
import type { Handlers } from "./context.js";

export const livenessHandlers: Handlers<keyof typeof livenessContracts> = {
  heartbeat({ id, load }, { log, leases, loads, caller }) {
    const { agent } = managedRecord(log.state, caller, latestWithOwnId(log.state, caller, id) ?? id);
    if (!leases.renew(agent.id)) throw noSuchAgent();
    if (load !== undefined) loads.report(agent.id, load);
    return { ttl: agent.ttl };
  },

  watch({ since, snapshot, load, progress, ...filters }, { log, loads, catalogue, caller }) {
    const view = viewOf(caller, filters.include);
    const filter = compileFilters(filters);
    return new Watcher(log, loads, {
      admits: (agent) => view.admits(agent) && filter.admits(agent),
      since: since ? parseCursor(log, since) : log.state.revision,
      snapshot: snapshot && !since ? catalogue.list(filters, view, { limit: Infinity }).agents : undefined,
      load,
      progress,
    });
  },
};
