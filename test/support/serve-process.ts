import { vi } from "vitest";
import { RegistryClient } from "../../src/client/registry-client.js";
import { startCli } from "./cli.js";
import { scratchFolder } from "./files.js";

/** Variables that move the user's data folder into a scratch one, on any system. */
export function scratchHome() {
  const home = scratchFolder();
  return { HOME: home, XDG_DATA_HOME: home, XDG_CACHE_HOME: home, LOCALAPPDATA: home };
}

/** `huangye serve` as a process of its own, on a free port unless the arguments name one. */
export async function serveProcess(args = [], env = {}) {
  const fullEnv = {
    ...scratchHome(),
    HUANGYE_ADMIN_TOKEN: "test-admin-token",
    HUANGYE_NO_PROBES: "true",
    ...env,
  };
  const started = startCli(["serve", "--port", "0", ...args], { env: fullEnv });
  const url = await vi.waitUntil(() => /listening on (\S+)/.exec(started.output.stderr)?.[1], {
    timeout: 30_000,
    interval: 10,
  });
  return {
    ...started,
    url,
    /** For commands run by the same user on the same machine. */
    env: { ...fullEnv, HUANGYE_URL: url },
    admin: new RegistryClient({ url, token: fullEnv.HUANGYE_ADMIN_TOKEN }),
    kill(signal = "SIGKILL") {
      started.child.kill(signal);
      return started.finished;
    },
  };
}
