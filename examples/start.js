// Starts a registry and the two agents, gives the fetcher a task, prints the result, and stops them all.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { Huangye } from "huangye";
import { serve } from "huangye/server";

const python = process.env.PYTHON ?? (process.platform === "win32" ? "python" : "python3");
const registry = await serve({ data: ":memory:", model: "none", port: 0, logLevel: "warn" });
const { token } = await registry.call("createToken", { name: "example", role: "publisher" });
const pages = new Huangye({ url: registry.url, token });

const port = await freePort();
const agents = [
  startNode(["fetcher/app.js"]),
  startNode(
    [
      "../dist/cli/main.js",
      "run",
      "summarizer/agent-manifest.yaml",
      "--",
      python,
      "summarizer/app.py",
      "--port",
      port,
    ],
    `http://127.0.0.1:${port}`,
  ),
];

try {
  while ((await pages.list()).length < agents.length) {
    if (agents.some(hasEnded)) throw new Error("An agent ended before it was listed.");
    await sleep(100);
  }
  const { result } = await pages.call("fetch-and-process", { task_type: "summarize_csv" });
  console.log(result.summary);
} finally {
  await Promise.all(agents.map(stop));
  await pages.close();
  await registry.close();
}

function startNode(args, address = "") {
  const env = {
    ...process.env,
    HUANGYE_URL: registry.url,
    HUANGYE_TOKEN: token,
    HUANGYE_ADVERTISE_URL: address,
  };
  return spawn(process.execPath, args, { cwd: import.meta.dirname, env, stdio: "inherit" });
}

function hasEnded(agent) {
  return agent.exitCode !== null || agent.signalCode !== null;
}

async function stop(agent) {
  if (!hasEnded(agent) && agent.kill()) await once(agent, "exit");
}

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return String(port);
}
