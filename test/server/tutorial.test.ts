import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { describe, expect, it } from "vitest";
import { card, codeOf, mcpServer } from "../support/cards.js";
import { model, useModel } from "../support/model.js";
import { describeWith, shared, sharedPath } from "../support/needs.js";
import { startRegistry } from "../support/registry.js";

async function openDoor(options = {}) {
  const { url, admin } = await startRegistry({ open: true, ...options });
  const get = async (path) => (await fetch(url + path)).json();
  const names = async (path) => {
    const { count, agents } = await get(path);
    expect(count).toBe(agents.length);
    return agents.map(({ name }) => name);
  };
  const register = (document) =>
    fetch(`${url}/discover/register`, { method: "POST", body: JSON.stringify(document) });
  return { url, admin, get, names, register };
}

describeWith(shared, "the tutorial's requests", () => {
  const cards = sharedPath("samples/gbz185");
  const [canteen, classroom, notify] = ["食堂菜单助手", "教室查询助手", "社团通知助手"];
  const requests = [
    ["/discover/list", [canteen, classroom, notify]],
    ["/discover/search", [canteen, classroom, notify]],
    ["/discover/search?name=教室", [classroom]],
    ["/discover/search?name=Room", [classroom]],
    ["/discover/search?tag=查询", [classroom]],
    ["/discover/search?tag=食堂", [canteen]],
    ["/discover/search?keyword=空教室", [classroom]],
    ["/discover/search?keyword=通知", [notify]],
    ["/discover/search?keyword=帮我查一下下周四下午有没有空教室", [classroom]],
    ["/discover/search?keyword=帮我查一下下周四下午有没有能容纳 30 人的多媒体教室。", [classroom]],
    ["/discover/search?keyword=帮我查一下下周哪些教室是空的。", [classroom]],
    ["/discover/search?keyword=谁能查教室？", [classroom]],
    ["/discover/search?keyword=通知社团成员下周二活动", [notify]],
    ["/discover/search?keyword=今天食堂有什么菜", [canteen]],
    ["/discover/search?keyword=帮我查一下成绩", []],
    ["/discover/search?keyword=菜单", [canteen]],
    ["/discover/search?keyword=帮我订一张去上海的机票", []],
    ["/discover/search?name=教室&tag=食堂&keyword=通知", [notify, classroom, canteen]],
    ["/.well-known/agents", [canteen, classroom, notify]],
    ["/.well-known/agents?skill=食堂", [canteen]],
  ];

  it.each(requests)("%s", async (path, expected) => {
    expect(await (await openDoor({ cards })).names(path)).toEqual(expected);
  });

  describeWith(model, "with the model", () => {
    const start = useModel();
    it.each(requests)("%s", async (path, expected) => {
      const { url } = await start([], { open: true, cards });
      expect((await (await fetch(url + path)).json()).agents.map(({ name }) => name)).toEqual(expected);
    });
  });

  it("a card comes back as it went in", async () => {
    const sent = JSON.parse(readFileSync(`${cards}/classroom_agent_card.json`, "utf8"));
    expect(await (await openDoor({ cards })).get(`/discover/${sent.agentId}`)).toEqual({
      ...sent,
      discoverable: true,
    });
  });
});

describe("the tutorial's door", () => {
  it("registers and updates with 200, and hides what is not discoverable", async () => {
    const { register, names, url } = await openDoor();
    const hidden = card("隐身助手", { agentId: codeOf("hidden"), discoverable: false });
    const first = await register(hidden);
    expect([first.status, await first.json()]).toEqual([
      200,
      {
        success: true,
        message: "智能体注册成功",
        agentId: hidden.agentId,
        name: "隐身助手",
        discoverable: false,
      },
    ]);
    expect(await (await register(hidden)).json()).toMatchObject({ message: "智能体更新成功" });
    expect(await names("/discover/list")).toEqual([]);
    const missing = await fetch(`${url}/discover/${hidden.agentId}`);
    expect([missing.status, await missing.json()]).toEqual([404, { detail: expect.any(String) }]);
  });

  it.each([
    { agentId: "" },
    { agentId: "1.2.3" },
    { skills: [] },
    { skills: undefined },
    { accessMethod: undefined },
  ])("answers 422 to %j", async (fault) => {
    const reply = await (await openDoor()).register(card("残缺", { agentId: codeOf("bad"), ...fault }));
    expect(reply.status).toBe(422);
    expect((await reply.json()).detail).toContain(Object.keys(fault)[0]);
  });

  it("returns everything, past the page limit and of any format", async () => {
    const { admin, names } = await openDoor({ limits: { pageSize: 2 } });
    const documents = Array.from({ length: 12 }, (_, at) =>
      mcpServer(`com.example/s${at}`, { description: "Weather forecasts" }),
    );
    await admin.request("registerAgents", { documents });
    expect(await names("/discover/list")).toHaveLength(12);
    expect(await names("/discover/search?keyword=weather forecasts")).toHaveLength(12);
  });

  it("reads Chinese that curl leaves unescaped in a query", async () => {
    const { admin, url } = await openDoor();
    await admin.request("registerAgents", { documents: [card("校车助手"), card("图书助手")] });
    const socket = connect(Number(new URL(url).port), "127.0.0.1");
    socket.write("GET /discover/search?name=校车 HTTP/1.1\r\nHost: localhost\r\n\r\n");
    expect(await text(socket)).toMatch(/"count":1,.*校车助手/);
  });
});
