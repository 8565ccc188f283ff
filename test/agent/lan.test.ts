import { expect, it } from "vitest";
import { instanceLabel } from "../../src/network/lan/advertise.js";
import { codeOf } from "../support/cards.js";
import { describeWith } from "../support/needs.js";
import { soon } from "../support/soon.js";
import { namespaces, twoHosts } from "./lan-hosts.js";
import { fileOf, fromRoot, lively, script } from "./support.js";

const json = JSON.stringify;
const LONG_NAME = "图书馆.自习室".repeat(6);

/** What a caller on this host finds, with its warnings. */
async function foundFrom(host) {
  const { stdout, stderr } = await host.start(
    script(`
      import { Huangye } from "huangye";
      const pages = new Huangye({ registry: false, presets: ["mdns:"] });
      const found = await pages.search("work", { minConfidence: 0 });
      console.log(JSON.stringify(found.map(({ agent }) => agent.description)));`),
  ).finished;
  return { descriptions: JSON.parse(stdout), stderr };
}

it("cuts a name to one DNS label, between characters", () => {
  expect(instanceLabel(LONG_NAME, "0123456789")).toBe("图书馆 自习室图书馆 自习室图书馆 自-0123456789");
});

describeWith(namespaces, "on a LAN with no registry", () => {
  it("finds replicas, not hidden agents, and hears their goodbyes", async () => {
    const [here, there] = await twoHosts();
    const listener = here.start(
      script(`
        import { openResponders } from "./dist/network/lan/responders.js";
        const [responder] = await openResponders();
        const browser = responder.find({ type: "huangye" });
        for (const event of ["up", "down"]) browser.on(event, ({ txt }) => console.log(event, JSON.stringify(txt)));`),
    );
    const agents = there.start(
      script(`
        import { announce, serveCapabilities } from "huangye";
        const lan = { mdns: true, registry: false, port: 0, pause: 0 };
        for (const n of [1, 2]) await serveCapabilities(${json(lively(LONG_NAME))}, { work: () => n }, lan);
        await announce(${json(lively("hidden", { discoverable: false }))}, lan);
        await announce(${json(lively("restricted"))}, { ...lan, groups: ["hr"] });
        console.log("ready");`),
    );
    await soon(() => agents.output.stdout).toContain("ready");
    const { descriptions } = await foundFrom(here);
    expect(descriptions.map(({ name }) => name)).toEqual([LONG_NAME, LONG_NAME]);

    const urls = descriptions.map(({ accessAddress }) => new URL("/work", accessAddress));
    expect(urls.map(({ hostname }) => hostname)).toEqual([there.address, there.address]);
    const calls = `for (const url of ${json(urls)}) console.log(await (await fetch(url, { method: "POST" })).text());`;
    expect((await here.start(script(calls)).finished).stdout.trim().split("\n").sort()).toEqual(["1", "2"]);

    agents.child.kill("SIGTERM");
    const txt = json({ txtvers: "1", path: "/.well-known/agent-card.json" });
    await soon(() => listener.output.stdout).toBe(`up ${txt}\nup ${txt}\ndown ${txt}\ndown ${txt}\n`);
  });

  it("waits for a network that is not there yet", async () => {
    const [here, there] = await twoHosts();
    there.setLink("down");
    const source = `import { announce } from "huangye";
      await announce(${json(lively("early"))}, { mdns: true, registry: false });`;
    const { output } = there.start(script(source));
    await soon(() => output.stderr).toContain("no IPv4 network");
    there.setLink("up");
    await soon(async () => (await foundFrom(here)).descriptions.length).toBe(1);
  });

  it("serves a card for huangye run, and lets it point at neither the caller nor another's code", async () => {
    const [here, there] = await twoHosts();
    const hosts = ["localhost", "127.0.0.2", "[::1]", "worker.invalid", here.address];
    const endpoints = hosts.map((host) => ({ protocol: "http", url: `http://${host}:8081/a` }));
    const file = fileOf(lively("worker", { id: codeOf("other"), endpoints }));
    const cli = [process.execPath, fromRoot("dist/cli/main.js")];
    const program = [process.execPath, fromRoot("test/agent/program.js"), "8081"];
    const run = there.start([...cli, "run", file, "--mdns", "--no-registry", "--", ...program]);
    await soon(() => run.output.stderr).toContain("worker is up");

    const [description] = (await foundFrom(here)).descriptions;
    expect(description.endpoints.map(({ url }) => url)).toEqual(
      hosts.map(() => `http://${there.address}:8081/a`),
    );
    expect(description.agentId).toContain("LOCAL.PRESET");
    run.child.stdin.end();
    expect((await run.finished).code).toBe(0);
    expect(await foundFrom(here)).toEqual({ descriptions: [], stderr: "" });
  });
});
