import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, it, onTestFinished } from "vitest";
import { stringify } from "yaml";
import { Huangye } from "../../src/index.js";
import { manifest } from "../support/cards.js";
import { scratchFolder } from "../support/files.js";
import { serveProcess } from "../support/serve-process.js";
import { soon } from "../support/soon.js";

const replica = fileURLToPath(new URL("../support/replica.js", import.meta.url));

/** A registry and three instances from one manifest, each a process, and callers that never pause. */
async function startFleet(capability) {
  const registry = await serveProcess();
  const [file, journal] = ["agent-manifest.yaml", "journal"].map((name) => join(scratchFolder(), name));
  const capabilities = [{ name: "read", idempotent: true }, { name: "charge" }];
  writeFileSync(file, stringify(manifest("ledger", { capabilities })));
  const token = (await registry.admin.request("createToken", { name: "team", role: "publisher" })).token;

  async function startInstance() {
    const env = { ...process.env, HUANGYE_URL: registry.url, HUANGYE_TOKEN: token };
    const child = spawn(process.execPath, [replica, file, journal], {
      env,
      stdio: ["ignore", "pipe", "inherit"],
    });
    onTestFinished(() => void child.kill("SIGKILL"));
    await once(child.stdout, "data");
    return child;
  }
  const instances = await Promise.all([1, 2, 3].map(startInstance));
  expect(await registry.admin.list()).toHaveLength(3);

  const pages = new Huangye({ url: registry.url, token, onWarning() {} });
  const [answers, failures] = [[], []];
  let [tickets, running] = [0, true];
  const callers = Array.from({ length: 12 }, async () => {
    while (running) {
      await pages.call(capability, { ticket: ++tickets }).then(
        (answer) => answers.push(answer),
        (error) => failures.push(error),
      );
    }
  });
  const stop = async () => {
    running = false;
    await Promise.all(callers);
    await pages.close();
  };
  onTestFinished(stop);
  const moreAnswers = () => soon(() => answers.length).toBeGreaterThan(answers.length + 100);
  await moreAnswers();
  const arrivals = () => readFileSync(journal, "utf8").match(/^\d+/gm);
  return { registry, instances, startInstance, answers, failures, moreAnswers, stop, arrivals };
}

describe.skipIf(process.platform === "win32")("three instances of one manifest", () => {
  it("fail no idempotent call through kill -9, SIGSTOP and the registry's death", async () => {
    const { registry, instances, answers, failures, moreAnswers, stop, arrivals } = await startFleet("read");
    expect(new Set(answers.map(({ pid }) => pid)).size).toBe(3);
    for (const blow of [
      () => instances[0].kill("SIGKILL"),
      () => instances[1].kill("SIGSTOP"),
      registry.kill,
    ]) {
      await blow();
      await moreAnswers();
    }
    await stop();
    expect(failures).toEqual([]);
    expect(answers.at(-1).pid).toBe(instances[2].pid);
    // Calls were really in flight: some arrived twice.
    expect(new Set(arrivals()).size).toBeLessThan(arrivals().length);
  });

  it.each(["read", "charge"])("fail no call of %s through a rolling upgrade", async (capability) => {
    const { registry, instances, startInstance, answers, failures, moreAnswers, stop, arrivals } =
      await startFleet(capability);
    const successors = [];
    for (const old of instances) {
      successors.push((await startInstance()).pid);
      old.kill("SIGTERM");
      await once(old, "exit");
    }
    await moreAnswers();
    await stop();
    expect(failures).toEqual([]);
    expect(new Set(answers.slice(-90).map(({ pid }) => pid))).toEqual(new Set(successors));
    expect(await registry.admin.list()).toHaveLength(3);
    if (capability === "charge") expect(arrivals()).toHaveLength(answers.length);
  });

  it("get a call that is not idempotent at most once, even if it then fails", async () => {
    const { instances, failures, moreAnswers, stop, arrivals } = await startFleet("charge");
    for (const victim of instances.slice(0, 2)) {
      victim.kill("SIGKILL");
      await moreAnswers();
    }
    await stop();
    expect(failures.length).toBeGreaterThan(0);
    expect(failures.filter(({ mayHaveArrived }) => !mayHaveArrived)).toEqual([]);
    expect(new Set(arrivals()).size).toBe(arrivals().length);
  });
});
