import { z } from "zod";
import { Agent, Load } from "./agent.js";

const revision = z.int();
const id = z.string();
const cursor = z.string().describe("Where to resume after this event");

/** On the wire, `type` is the event's name, `cursor` its id, and the rest its data. */
export const WatchEvent = z
  .discriminatedUnion("type", [
    z.object({ type: z.literal("put"), revision, id, agent: Agent, cursor: cursor.optional() }),
    z.object({ type: z.literal("remove"), revision, id, cursor }),
    z.object({ type: z.literal("load"), id, load: Load }),
    z.object({ type: z.literal("progress"), revision, cursor }),
  ])
  .meta({ id: "WatchEvent" });
export type WatchEvent = z.infer<typeof WatchEvent>;

/** An idle watch says at least this often that it is alive. */
export const KEEP_ALIVE_MS = 10_000;
