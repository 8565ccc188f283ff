import { Validator } from "@seriousme/openapi-schema-validator";
import Ajv from "ajv/dist/2020.js";
import { chromium } from "playwright-core";
import { expect, it, onTestFinished } from "vitest";
import { contracts } from "../../src/api/contracts/index.js";
import { manifest } from "../support/cards.js";
import { browser, describeWith } from "../support/needs.js";
import { startRegistry } from "../support/registry.js";

it("is valid OpenAPI, and real answers fit it", async () => {
  const { http, admin } = await startRegistry();
  const document = await (await http("/openapi.json", { token: "" })).json();
  expect(await new Validator().validate(structuredClone(document))).toEqual({ valid: true });

  const { agent } = await admin.register(manifest("described"));
  const inputs = {
    registerAgent: { document: manifest("other") },
    registerAgents: { documents: [manifest("third"), {}] },
    listAgents: { limit: 1 },
    getAgent: { id: agent.id },
    listVersions: { id: agent.id },
    updateAgent: { id: agent.id, weight: 1 },
    transferAgent: { id: agent.id, owner: "bob" },
    search: { text: "described", explain: true },
    planTeam: { text: "described" },
    getStatus: {},
    heartbeat: { id: agent.id, load: 0.5 },
    createToken: { name: "alice", role: "reader" },
    listTokens: {},
    getCaller: {},
  };
  const ajv = new Ajv({ strict: false, validateFormats: false });
  for (const [name, { path, method }] of Object.entries(contracts)) {
    const schema =
      document.paths[path][method.toLowerCase()].responses[name === "createToken" ? 201 : 200]?.content[
        "application/json"
      ]?.schema;
    if (!schema) continue;
    const answer = await admin.request(name, inputs[name]);
    expect(
      ajv.validate({ ...schema, components: document.components }, answer),
      `${name}: ${ajv.errorsText()}`,
    ).toBe(true);
  }
});

describeWith(browser, "/docs", () => {
  it("shows every operation and runs one, with nothing from outside", async () => {
    const { url } = await startRegistry({ public: true });
    const instance = await chromium.launch({ executablePath: browser.path });
    onTestFinished(() => instance.close());
    const page = await instance.newPage();
    const faults = [];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    await page.route("**", (route) => {
      if (route.request().url().startsWith(url)) return route.continue();
      faults.push(route.request().url());
      return route.abort();
    });

    await page.goto(`${url}/docs`);
    await page.getByText(contracts.getStatus.summary).click();
    await page.getByRole("button", { name: "Try it out" }).click();
    await page.getByRole("button", { name: "Execute" }).click();
    expect(await page.locator(".live-responses-table").innerText()).toContain('"matching"');
    expect(await page.locator(".opblock").count()).toBe(Object.keys(contracts).length);
    expect(faults).toEqual([]);
  });
});
