import { hash } from "node:crypto";
import { json } from "node:stream/consumers";
import { describe, expect, it } from "vitest";
import { REFERENCE_REQUESTS } from "../../src/discovery/semantic/space.js";
import { card, namesOf } from "../support/cards.js";
import { scratchFolder } from "../support/files.js";
import { startHttp } from "../support/http-server.js";
import { startRegistry } from "../support/registry.js";
import { soon } from "../support/soon.js";

/** Texts on one topic get one vector, and all others an arbitrary one. */
function vectorOf(text) {
  const topic = [/weather|天气/i, /train|火车/i].findIndex((words) => words.test(text));
  const seed = topic < 0 ? text : String(topic);
  return [0, 1, 2, 3].flatMap((part) =>
    [...hash("sha512", part + seed, "buffer")].map((byte) => byte - 127.5),
  );
}

/** An OpenAI-compatible API. It holds back the texts that `holds` matches, and answers 500 while `isDown`. */
async function startApi() {
  const api = { texts: [], holds: undefined, isDown: false };
  const { url, requests } = await startHttp(async (request, response) => {
    const { input } = await json(request);
    if (api.isDown) return response.writeHead(500).end();
    if (input.some((text) => api.holds?.test(text))) return;
    api.texts.push(...input.filter((text) => !REFERENCE_REQUESTS.includes(text)));
    response.end(
      JSON.stringify({ data: input.map((text, index) => ({ index, embedding: vectorOf(text) })).reverse() }),
    );
  });
  return Object.assign(api, {
    requests,
    options: { model: "topics", embeddings: { url: `${url}/v1`, key: "secret" } },
  });
}

const documents = [card("Weather"), card("Trains")];

describe("a model at an endpoint", () => {
  it("matches by meaning, and a restart embeds nothing again", async () => {
    const [api, data] = [await startApi(), scratchFolder()];
    const first = await startRegistry({ ...api.options, data });
    await first.admin.request("registerAgents", { documents });
    await first.server.embedded();
    expect(api.requests[0]).toMatchObject({
      path: "/v1/embeddings",
      headers: { authorization: "Bearer secret" },
    });
    await first.server.close();

    api.texts.length = 0;
    const { admin, server } = await startRegistry({ ...api.options, data });
    await server.embedded();
    expect(await admin.search("明天天气")).toMatchObject([
      { agent: { description: { name: "Weather" } }, matchedBy: ["meaning"] },
    ]);
    expect(api.texts).toEqual(["明天天气"]);
    expect((await admin.request("getStatus", {})).matching).toEqual({
      mode: "hybrid",
      model: "topics",
      pending: 0,
    });
    await server.close();

    await (await startRegistry({ ...api.options, model: "another", data })).server.embedded();
    expect(api.texts.length).toBeGreaterThan(1);
  });

  it("lets a record that is not yet embedded win on its words, and counts only visible ones as pending", async () => {
    const api = await startApi();
    const { admin, server } = await startRegistry(api.options);
    await admin.request("registerAgents", { documents });
    await server.embedded();
    api.holds = /does its job/;
    await admin.register(card("Invoice printer"));
    await admin.register(card("Invoice shredder", { discoverable: false }));
    expect((await admin.request("getStatus", {})).matching.pending).toBe(1);
    expect(namesOf(await admin.search("print an invoice"))).toEqual(["Invoice printer"]);
  });

  it("gives way to words while it is down, and says so once", async () => {
    const [api, news] = [await startApi(), []];
    const { admin, server } = await startRegistry({
      ...api.options,
      onModelNews: (level) => news.push(level),
    });
    await admin.request("registerAgents", { documents });
    await server.embedded();
    api.isDown = true;
    await admin.register(card("火车票"));
    expect(namesOf(await admin.search("the weather today"))).toEqual(["Weather"]);
    expect(await admin.search("天气")).toEqual([]);
    expect(news.filter((level) => level === "warn")).toHaveLength(1);

    api.isDown = false;
    await soon(async () => namesOf(await admin.search("a train")).sort()).toEqual(["Trains", "火车票"]);
  });
});
