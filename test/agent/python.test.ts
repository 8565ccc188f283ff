import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { deadUrl } from "../support/http-server.js";
import { describeWith } from "../support/needs.js";
import { startRegistry } from "../support/registry.js";
import { soon } from "../support/soon.js";
import { fromRoot, lively, python, startProcess } from "./support.js";

describeWith(python, "agents in Python", () => {
  it("the example brings back the summary of its CSV file", async () => {
    const { code, stdout } = await startProcess([process.execPath, "examples/start.js"], {
      PYTHON: python.path,
    }).finished;
    expect(stdout).toContain("study-rooms.csv has 8 rows.");
    expect(stdout).toContain("occupied: 58 to 223, mean 137.8");
    expect(code).toBe(0);
  });

  it("the summarizer reads only the CSV files of its data folder", async () => {
    const url = await deadUrl();
    startProcess([python.path, "examples/summarizer/app.py", "--port", new URL(url).port]);
    const statusFor = async (csv_url) =>
      (await fetch(`${url}/summarize`, { method: "POST", body: JSON.stringify({ csv_url }) })).status;
    const data = pathToFileURL(fromRoot("examples/data"));
    await soon(() => statusFor(`${data}/study-rooms.csv`)).toBe(200);
    const others = [`${data}/../start.js`, `${data}/%2e%2e/start.js`, `${data}/none.csv`, `${url}/a.csv`, 7];
    expect(await Promise.all(others.map(statusFor))).toEqual(others.map(() => 400));
  });

  it("one that registers before it listens and beats under its own id works on an open registry", async () => {
    const { url, admin } = await startRegistry({ open: true, probes: { interval: 0.1 } });
    const address = await deadUrl();
    const document = lively("plain", {
      endpoints: [{ protocol: "http", url: address, healthCheck: "/health" }],
      discovery: { registryServers: [url], deregisterAfter: 2 },
    });
    const command = [python.path, "test/agent/self_registering_agent.py", JSON.stringify(document)];
    const { child, output } = startProcess(command);
    const health = async () => (await admin.list())[0]?.health.status;

    // More heartbeats than one lease holds.
    await soon(() => output.stdout).toMatch(/^registered 201\r?\n(heartbeat 200\r?\n){12}/);
    expect(await health()).toBe("unknown");
    child.stdin.write("listen\n");
    await soon(health).toBe("healthy");
    expect(await (await fetch(`${address}/work`)).text()).toBe(address);
    child.kill("SIGKILL");
    await soon(() => admin.list({ include: "all" })).toEqual([]);
  });
});
