import { readdirSync } from "node:fs";
import { describe, expect, it, vi } from "vitest";
import { runCli, startCli } from "../support/cli.js";
import { scratchFolder } from "../support/files.js";
import { startSite } from "../support/http-server.js";

async function startDemo(port, options = {}) {
  const demo = startCli(["demo", "--port", String(port)], options);
  await vi.waitFor(() => expect(demo.output.stdout + demo.output.stderr).toContain("Ctrl+C"), 50_000);
  return { ...demo, url: /running at (\S+),/.exec(demo.output.stdout)[1] };
}

describe("huangye demo", () => {
  it("shows two answers, saves nothing, and stops on Ctrl+C", async () => {
    const home = scratchFolder();
    const env = {
      HOME: home,
      XDG_DATA_HOME: home,
      HUANGYE_DATA: home,
      HUANGYE_TOKEN: "hy_for_another_registry",
    };
    const { child, finished } = await startDemo(0, { cwd: home, env });
    child.kill("SIGINT");
    const { code, stdout, stderr } = await finished;
    expect(stdout).toMatch(/Found: +教室管家 at http:\/\/127\.0\.0\.1.*\nAnswer: +周四下午有 2 间/);
    expect(stdout).toMatch(/Found: +Library Desk.*\nAnswer: +The catalogue has 2 titles/);
    expect({ code, stderr, files: readdirSync(home) }).toEqual({ code: 0, stderr: "", files: [] });
  });

  it("moves off a taken port, and gives hints that work as printed", async () => {
    const taken = await startSite({});
    const { output, url } = await startDemo(taken.port);
    expect(output.stderr).toContain(`Port ${taken.port} is taken`);

    const results = [];
    for (const [, line] of output.stdout.matchAll(/npx huangye (.*)/g)) {
      results.push(await runCli(line.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ""))));
    }
    expect(results).toMatchObject(
      ["番茄鸡蛋面", "leaves at 10:00", "教室管家", "Shuttle Times"].map((text) => ({
        code: 0,
        stdout: expect.stringContaining(text),
      })),
    );
    const listing = await fetch(/curl "(.*)"/.exec(output.stdout)[1]);
    expect(await listing.text()).toContain("Library Desk");
    expect((await fetch(`${url}/docs`)).status).toBe(200);
    expect(taken.requests).toEqual([]);
  });
});
