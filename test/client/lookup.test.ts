import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, it, onTestFinished } from "vitest";
import { Huangye } from "../../src/index.js";
import { manifest, namesOf } from "../support/cards.js";
import { scratchFolder } from "../support/files.js";
import { deadUrl, startHttp } from "../support/http-server.js";
import { startRegistry } from "../support/registry.js";
import { soon } from "../support/soon.js";

const work = { capability: "work" };

function client(options) {
  const pages = new Huangye({ onWarning: () => {}, ...options });
  onTestFinished(() => pages.close());
  return pages;
}

describe("lookup", () => {
  it("asks once, and then follows changes and loads with no further request", async () => {
    const { url, adminToken: token, admin } = await startRegistry();
    const { agent } = await admin.register(manifest("first"));
    const sent = [];
    const pages = client({
      url,
      token,
      fetch: (to, init) => sent.push(new URL(to).pathname) && fetch(to, init),
    });
    const [names] = await Promise.all([1, 2, 3].map(async () => namesOf(await pages.lookup(work))));
    expect(names).toEqual(["first"]);

    await admin.register(manifest("second"));
    await admin.heartbeat(agent.id, 0.5);
    await soon(() => pages.lookup(work)).toMatchObject([{ load: 0.5 }, { description: { name: "second" } }]);
    await admin.deregister(agent.id);
    await soon(async () => namesOf(await pages.lookup(work))).toEqual(["second"]);
    expect(sent).toEqual(["/v1/watch"]);
  });

  it("gives a list that its caller may change", async () => {
    const { url, adminToken: token, admin } = await startRegistry();
    await admin.register(manifest("only"));
    const pages = client({ url, token });
    await pages.lookup({ name: "only" }).then((agents) => agents.push(agents[0]));
    expect(namesOf(await pages.lookup({ name: "only" }))).toEqual(["only"]);
  });

  it("answers more different look-ups at once than it keeps watches for", async () => {
    const { url, adminToken: token, admin } = await startRegistry();
    await admin.register(manifest("only"));
    const pages = client({ url, token, registryTimeout: 10_000 });
    const lookups = Array.from({ length: 120 }, (_, at) => pages.lookup({ labels: `zone!=${at}` }));
    expect((await Promise.all(lookups)).map(namesOf)).toEqual(Array(120).fill(["only"]));
  });

  it("says so when the address is some web site's", async () => {
    const { url } = await startHttp((_, response) => response.end("<html>"));
    const pages = client({ url, registryTimeout: 5000 });
    for (const find of [() => pages.lookup(work), () => pages.list(), () => pages.search("work")]) {
      await expect(find()).rejects.toMatchObject({
        code: "registry_unreachable",
        message: `${url} answered 200, and not as a registry.`,
      });
    }
  });

  it("finds a newcomer at once where there was nobody", async () => {
    const { url, adminToken: token } = await startRegistry();
    const pages = client({ url, token });
    expect(await pages.lookup(work)).toEqual([]);
    await pages.register(manifest("new"));
    expect(namesOf(await pages.lookup(work))).toEqual(["new"]);
  });

  it("and search go on while the registry is down, and catch up when it is back", async () => {
    const data = scratchFolder();
    const { url, adminToken: token, admin, server } = await startRegistry({ data });
    await admin.register(manifest("first"));
    const warnings = [];
    const pages = client({ url, token, onWarning: (message) => warnings.push(message) });
    await Promise.all([pages.lookup(work), pages.search("first")]);
    await server.close();

    await soon(() => warnings).toEqual([expect.stringContaining("No registry answers")]);
    expect(namesOf(await pages.lookup(work))).toEqual(["first"]);
    expect(await pages.search("first")).toMatchObject([{ source: { kind: "cache" } }]);
    await expect(pages.lookup({ capability: "other" })).rejects.toMatchObject({
      code: "registry_unreachable",
    });

    const back = await startRegistry({ data, port: Number(new URL(url).port) });
    await back.server.call("registerAgent", {
      document: manifest("second", { capability: { name: "other" } }),
    });
    await back.server.call("registerAgent", { document: manifest("third") });
    expect(namesOf(await pages.lookup({ capability: "other" }))).toEqual(["second"]);
    await soon(async () => namesOf(await pages.lookup(work))).toEqual(["first", "third"]);
  });

  it("lets a process end, and leaves its answer on disk for the next, whether the registry is dead or hung", async () => {
    const { url, adminToken: token, admin, server } = await startRegistry();
    await admin.register(manifest("kept"));
    const options = { url, token, cache: join(scratchFolder(), "cache.json") };
    const program = `import { Huangye } from "huangye";
      const [agent] = await new Huangye(${JSON.stringify(options)}).lookup({ capability: "work" });
      console.log(agent.description.name);`;
    const run = async () =>
      (await promisify(execFile)(process.execPath, ["--input-type=module", "-e", program])).stdout;
    expect(await run()).toBe("kept\n");
    await server.close();
    expect(await run()).toBe("kept\n");
    await expect(client({ ...options, token: "another" }).lookup(work)).rejects.toMatchObject({
      code: "registry_unreachable",
    });
    await startHttp(() => {}, Number(new URL(url).port));
    expect(await run()).toBe("kept\n");
  });

  it("forgets what a revoked token saw", async () => {
    const { url, admin } = await startRegistry();
    await admin.register(manifest("payroll"));
    const { id, token } = await admin.request("createToken", { name: "bob", role: "reader" });
    const cache = join(scratchFolder(), "cache.json");
    const pages = client({ url, token, cache });
    await pages.lookup(work);
    expect(readFileSync(cache, "utf8")).toContain("payroll");
    await admin.request("revokeToken", { id });
    await admin.register(manifest("other"));
    await soon(() => pages.lookup(work).catch(({ code }) => code)).toBe("unauthenticated");
    await soon(() => readFileSync(cache, "utf8")).not.toContain("payroll");
  });

  it("asks the registry each time when it is past its limit of watches", async () => {
    const { url, admin, tokenFor } = await startRegistry({ limits: { watches: 1 } });
    await admin.register(manifest("only"));
    const pages = client({ url, token: await tokenFor("bob", "reader") });
    await pages.lookup({ name: "only" });
    expect(namesOf(await pages.lookup(work))).toEqual(["only"]);
  });

  it("takes presets where the registry has nobody or is down, unless it knows better", async () => {
    const { url, adminToken: token, admin } = await startRegistry();
    const presets = [manifest("preset")];
    expect(namesOf(await client({ url, token, presets }).lookup(work))).toEqual(["preset"]);
    expect(namesOf(await client({ url: await deadUrl(), presets }).lookup(work))).toEqual(["preset"]);
    await admin.register(manifest("preset", { capability: { name: "renamed" } }));
    expect(await client({ url, token, presets }).lookup(work)).toEqual([]);
  });
});
