import type { ChangeLog } from "../registry/change-log.js";
import type { Loads } from "../registry/loads.js";
import { Directory } from "./directory.js";

/** A directory of the log's records that follows every later change. */
export function catalogueOf(log: ChangeLog, loads: Loads): Directory {
  const directory = new Directory((id) => loads.of(id));
  const records = Array.from(log.state.entries("records"), ([, record]) => record);
  for (const { agent, position } of records.sort((a, b) => a.position - b.position))
    directory.put(agent, position);

  log.onRecordChange(({ id, after }) =>
    after ? directory.put(after.agent, after.position) : directory.remove(id),
  );
  return directory;
}
