import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { card, codeOf, manifest, namesOf } from "../support/cards.js";
import { model, useModel } from "../support/model.js";
import { describeWith, shared, sharedPath } from "../support/needs.js";
import { startRegistry } from "../support/registry.js";

async function startLexical(documents, options = {}) {
  const registry = await startRegistry(options);
  await registry.admin.request("registerAgents", { documents });
  return registry;
}

const agent = (name, description, skill = {}) =>
  card(name, { description, skill: { skillDescription: description, ...skill } });

const campus = [
  agent("自习室助手", "查询空教室和自习座位", { skillId: "rooms" }),
  agent("社团秘书", "给社团成员发送通知", { skillId: "notify" }),
  agent("Weather", "Gives the weather forecast for a city"),
  agent("Flights", "Searches and books flights between airports"),
  agent("Translator", "Translates documents between languages"),
];

/** What must hold with a model and without. */
function behaves(start) {
  it("puts an exact id first, and a name when it is the whole request", async () => {
    const { admin } = await start([
      ...campus,
      card("The", { agentId: codeOf("the"), description: "Knits socks" }),
    ]);
    expect(await admin.search(codeOf("the").toLowerCase())).toMatchObject([
      { confidence: 1, matchedBy: expect.arrayContaining(["id"]) },
    ]);
    expect((await admin.search("the"))[0]).toMatchObject({ confidence: 1, agent: { id: codeOf("the") } });
  });

  it("finds a skill by the words of its inputs", async () => {
    const inputSchema = {
      type: "object",
      properties: { isbn: { type: "string", description: "The book's ISBN" } },
    };
    const { admin } = await start([...campus, manifest("lookup", { capability: { inputSchema } })]);
    expect(namesOf(await admin.search("a book by its ISBN"))[0]).toBe("lookup");
  });

  it("ranks a specific card over one that is stuffed with keywords or skills", async () => {
    const topics = ["weather forecast", "book flights", "translate documents", "空教室", "社团通知"];
    const filler = (at) => `${["tax", "music", "recipe", "stock", "email", "photo"][at % 6]} ${at}`;
    const keywords = Array.from({ length: 200 }, (_, at) => (at % 8 ? filler(at) : topics[(at / 8) % 5]));
    const skills = Array.from({ length: 400 }, (_, at) => {
      const text = topics[at] ?? filler(at);
      return { skillId: `s${at}`, skillName: text, skillDescription: text, tags: [text] };
    });
    const stuffed = [
      agent("Keywords", keywords.join(" "), { tags: keywords, examples: keywords }),
      card("Everything", { skills }),
    ];
    const { admin } = await start([...stuffed, ...campus]);
    const requests = {
      "what is the weather forecast in Paris": "Weather",
      "book flights to Rome": "Flights",
      "translate these documents": "Translator",
      有没有空教室: "自习室助手",
      给社团发通知: "社团秘书",
    };
    for (const [text, name] of Object.entries(requests))
      expect(namesOf(await admin.search(text))[0], text).toBe(name);
  });

  it("puts first, of equally fitting agents, one that is alive, and then the less loaded", async () => {
    const twins = ["A", "B", "C"].map((code) =>
      card("Weather", { agentId: codeOf(code), description: "Gives the forecast" }),
    );
    const { admin } = await start([twins[0]]);
    for (const twin of twins.slice(1)) await admin.register(twin, { ttl: 600 });
    await admin.heartbeat(codeOf("B"), 0.9);
    await admin.heartbeat(codeOf("C"), 0.1);
    const order = async (limit) =>
      (await admin.search("weather forecast", { limit })).map(({ agent }) => agent.id);
    await expect.poll(() => order(3)).toEqual(["C", "B", "A"].map((code) => codeOf(code)));
    expect(await order(1)).toEqual([codeOf("C")]);
  });

  it.each([
    ["查一下空教室，然后通知社团成员", ["自习室助手", "社团秘书"], []],
    ["Check the weather forecast for Rome, then book flights there.", ["Weather", "Flights"], []],
    ["通知社团成员，然后帮我修一下自行车", ["社团秘书"], ["帮我修一下自行车"]],
    ["I am going to Rome. What is the weather forecast? I need to know by noon.", ["Weather"], []],
    ["查一下周一的空教室，再查一下周二的空教室", ["自习室助手"], []],
    ["你好", [], ["你好"]],
  ])("makes a team for %s", async (text, names, unmet) => {
    const team = await (await start(campus)).admin.team(text);
    expect([namesOf(team.members), team.unmet]).toEqual([names, unmet]);
  });

  describeWith(shared, "among agents that say what they refuse", () => {
    it.each([
      ["推荐一家北京的餐厅", "北京美食推荐智能体"],
      ["帮我预订酒店", "全国酒店预订智能体"],
      ["密云和怀柔有什么景点", "北京郊区旅游智能体"],
      ["城际交通怎么规划", "全国交通规划智能体"],
    ])("%s goes to the one that does it", async (text, name) => {
      const files = readdirSync(sharedPath("samples/acs")).filter((file) => file.endsWith(".json"));
      const { admin } = await start(
        files.map((file) => readFileSync(sharedPath(`samples/acs/${file}`), "utf8")),
      );
      expect(namesOf(await admin.search(text))[0]).toBe(name);
    });
  });
}

describe("by words alone, search", () => behaves(startLexical));

describeWith(model, "with the model, search", () => {
  const start = useModel();
  behaves(start);

  it("finds a card in the other language, and says what each signal gave", async () => {
    const { admin } = await start(campus);
    expect(namesOf(await admin.search("明天会下雨吗"))).toEqual(["Weather"]);
    const [{ agent, explanation }] = await admin.search("is there an empty classroom", { explain: true });
    expect(agent.description.name).toBe("自习室助手");
    expect(explanation).toMatchObject({ words: 0, clause: 0, meaning: explanation.score });
  });
});

describe("a team's dependencies", () => {
  const request = "给社团成员发送通知";
  const notifier = (dependencies) => agent("社团秘书", request, { skillId: "notify", dependencies });
  const membersOf = ({ members, unmet }) => [
    members.map(({ skillId, neededBy }) => [skillId, neededBy].filter(Boolean).join(" for ")),
    unmet,
  ];

  it("come first, are added once, and are named where nobody visible has them", async () => {
    const { admin } = await startLexical([
      notifier([{ skillId: "roster" }, "secret", { name: "a library" }]),
      agent("Roster", "Lists people", { skillId: "roster", dependencies: ["notify", codeOf("login")] }),
      card("Login", { agentId: codeOf("login"), skills: [] }),
      card("Secret", { discoverable: false, skill: { skillId: "secret" } }),
    ]);
    expect(membersOf(await admin.team(request))).toEqual([
      ["roster", "roster for notify", "notify"],
      ["secret"],
    ]);
  });

  it("reorder the needs", async () => {
    const { admin } = await startLexical([notifier(["rooms"]), campus[0]]);
    expect(membersOf(await admin.team(`${request}，另外查一下空教室`))).toEqual([["rooms", "notify"], []]);
  });
});
