import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import envPaths from "env-paths";

/** What `serve` leaves in the user's data folder so that the other commands need no token. */
export interface LocalServer {
  url: string;
  token: string;
  pid: number;
}

export function userDataFolder(): string {
  return envPaths("huangye", { suffix: "" }).data;
}

function noteFile(url: string): string {
  const { hostname, port } = new URL(url);
  const host = hostname === "localhost" ? "127.0.0.1" : hostname;
  return join(userDataFolder(), "running", `${encodeURIComponent(host)}-${port || 80}.json`);
}

/** Resolves to a function that takes the note away again. */
export async function noteLocalServer(server: LocalServer): Promise<() => Promise<void>> {
  const file = noteFile(server.url);
  await mkdir(dirname(file), { recursive: true, mode: 0o700 });
  await writeFile(file, JSON.stringify(server), { mode: 0o600 });
  return () => rm(file, { force: true });
}

/** The server that this user is running at exactly this address, if there is one. */
export async function findLocalServer(url: string): Promise<LocalServer | undefined> {
  try {
    const { protocol, pathname } = new URL(url);
    if (protocol !== "http:" || pathname !== "/") return undefined;
    const server: LocalServer = JSON.parse(await readFile(noteFile(url), "utf8"));
    // Throws if the process is gone, and the port may be a stranger's by now.
    process.kill(server.pid, 0);
    return server;
  } catch {
    return undefined;
  }
}
