import { type FSWatcher, watch } from "node:fs";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import type { Registry } from "../../api/handlers/context.js";
import { messageOf } from "../../errors.js";
import { CardFolder } from "./folder.js";

const POLL_MS = 400;
/** A large folder is polled less often, so that polling takes at most this share of the time. */
const POLL_SHARE = 0.05;
/** Lets an editor finish saving. */
const SETTLE_MS = 100;

/**
 * Registers a folder's documents and follows its changes. Polling is what makes it right: network and container
 * mounts send no events. Events only cut the wait short.
 */
export async function followCards(
  path: string,
  registry: Registry,
  logger: Logger,
): Promise<{ close(): Promise<void> }> {
  const folder = new CardFolder(resolve(path), registry, logger);
  const watchers = new Map<string, FSWatcher>();
  let wake = new AbortController();
  let closed = false;
  let lastFailure = "";

  function watchOnly(directories: Set<string>): void {
    for (const [directory, watcher] of watchers) {
      if (directories.has(directory)) continue;
      watcher.close();
      watchers.delete(directory);
    }
    for (const directory of directories) {
      if (watchers.has(directory)) continue;
      const watcher = watch(directory, () => wake.abort()).on("error", () => watchers.delete(directory));
      watchers.set(directory, watcher);
    }
  }

  async function sync(): Promise<void> {
    try {
      await folder.sync();
      watchOnly(folder.directories());
      lastFailure = "";
    } catch (error) {
      const failure = messageOf(error);
      if (failure !== lastFailure)
        logger.warn(`Cannot follow the cards in ${path}, so none is removed: ${failure}`);
      lastFailure = failure;
    }
  }

  async function poll(): Promise<void> {
    while (!closed) {
      const pause = Math.max(POLL_MS, folder.lastScanMs / POLL_SHARE);
      await sleep(folder.hasVanishedFiles() ? POLL_MS : pause, undefined, { signal: wake.signal }).catch(() =>
        sleep(SETTLE_MS),
      );
      wake = new AbortController();
      if (!closed) await sync();
    }
  }

  await sync();
  const polling = poll();
  return {
    async close() {
      closed = true;
      wake.abort();
      await polling;
      watchOnly(new Set());
    },
  };
}
