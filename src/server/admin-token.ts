import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { newTokenSecret } from "../identity/token-secret.js";
import { IN_MEMORY } from "../storage/sqlite.js";

export function adminTokenFile(data: string): string {
  return join(data, "admin.token");
}

/** The secret in the data folder, made on first use. Deleting the file replaces it at the next start. */
export async function loadAdminToken(data: string): Promise<string> {
  if (data === IN_MEMORY) return newTokenSecret();
  const file = adminTokenFile(data);
  const saved = existsSync(file) && (await readFile(file, "utf8")).trim();
  if (saved) return saved;
  const secret = newTokenSecret();
  await writeFile(file, `${secret}\n`, { mode: 0o600, flush: true });
  return secret;
}
