import { serve } from "../server/index.js";
import { serveAgent } from "./a2a-server.js";
import { canteen } from "./agents/canteen.js";
import { library } from "./agents/library.js";
import { shuttle } from "./agents/shuttle.js";
import { studyRooms } from "./agents/study-rooms.js";

export const campusAgents = [studyRooms, canteen, library, shuttle];

export interface Campus {
  /** The registry's address. */
  url: string;
  close(): Promise<void>;
}

/** Starts a registry in memory that anyone may read, and the campus agents, registered in it. */
export async function startCampus({ host, port }: { host: string; port: number }): Promise<Campus> {
  const registry = await serve({
    data: ":memory:",
    host,
    port,
    public: true,
    model: "none",
    logLevel: "silent",
  });
  const running: { close(): Promise<void> }[] = [registry];
  async function close(): Promise<void> {
    await Promise.all(running.map((server) => server.close()));
  }
  try {
    for (const agent of campusAgents) {
      const server = await serveAgent(agent, host);
      running.push(server);
      await registry.call("registerAgent", { document: server.card });
    }
  } catch (error) {
    await close();
    throw error;
  }
  return { url: registry.url, close };
}
