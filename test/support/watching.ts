import { onTestFinished } from "vitest";
import { soon } from "./soon.js";

/** Collects a watch's events, from the moment that it has caught up until the test ends. */
export async function startWatch(client, options = {}) {
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  const events = [];
  let caughtUp = false;
  const ended = (async () => {
    for await (const event of client.watch({ ...options, signal: stop.signal })) {
      if (event.type === "progress") caughtUp = true;
      else events.push(event);
    }
  })().catch((error) => error);
  await soon(() => caughtUp).toBe(true);
  const names = new Map();
  const lines = () =>
    events.map(({ type, id, agent }) => {
      if (agent) names.set(id, agent.description.name);
      return [type, names.get(id) ?? id].join(" ").trim();
    });
  return { events, lines, ended };
}
