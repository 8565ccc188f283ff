import { describe, expect, it } from "vitest";
import { agentCodeOf } from "../../src/description/identity-code.js";
import { idOf, itemOf } from "./cards.js";
import { matcherOf, matcherOfCards, namesFound, search } from "./matching.js";

describe("text", () => {
  const matcher = matcherOfCards([
    { name: "报销审批助手", description: "提交报销单，查询审批进度" },
    { name: "圖書館", description: "檢索館藏圖書，辦理續借" },
    { name: "getDamHeight" },
    { name: "wellbeing_insight_generator" },
    { name: "io.github.acme/pdf-tools", description: "合并PDF文件" },
    { name: "Bistro", description: "Réserver une table au café" },
    { name: "Погода", description: "Прогноз погоды" },
    { name: "Tenki", description: "あしたのてんきをしらべる" },
    { name: "Yeyak", description: "회의실을 예약합니다" },
    { name: "Mausam", description: "मौसम की जानकारी" },
    { name: "Akat", description: "พยากรณ์อากาศ" },
    { name: "Tagged", alias: "Ledger Keeper", tags: ["bookkeeping"] },
    { name: "Skilled", skills: [{ skillId: "rotate_keys", examples: ["renew my certificate"] }] },
  ]);

  it.each([
    ["报销审批", "报销审批助手"],
    ["我上周的報銷審批了嗎", "报销审批助手"],
    ["帮我续借图书", "圖書館"],
    ["height of a dam", "getDamHeight"],
    ["generating wellbeing insights", "wellbeing_insight_generator"],
    ["acme", "io.github.acme/pdf-tools"],
    ["把两个ＰＤＦ合并", "io.github.acme/pdf-tools"],
    ["CAFE", "Bistro"],
    ["прогноз", "Погода"],
    ["てんき", "Tenki"],
    ["회의실 예약", "Yeyak"],
    ["मौसम", "Mausam"],
    ["อากาศ", "Akat"],
    ["ledger", "Tagged"],
    ["bookkeeping", "Tagged"],
    ["rotate keys", "Skilled"],
    ['"certificate"', "Skilled"],
  ])("%s finds %s", (text, name) => {
    expect(namesFound(matcher, text)).toEqual([name]);
  });

  it.each(["", "  ", "?!", "\ud800", "龘".repeat(8000), "'".repeat(8000)])(
    "finds nobody for noise %#",
    (text) => {
      expect(search(matcher, text, { minConfidence: 0 })).toEqual([]);
    },
  );

  it("goes by the description as well as the name", () => {
    const servers = matcherOfCards([
      { name: "com.example/video-invoices", description: "A billing tool" },
      { name: "com.example/omni", description: "Make images and video from text" },
    ]);
    expect(namesFound(servers, "make video")[0]).toBe("com.example/omni");
  });
});

describe("skills", () => {
  const verbs = ["send", "list", "pay", "copy", "archive", "cancel", "approve", "export", "sign", "split"];
  const matcher = matcherOfCards([
    {
      name: "Billing",
      skills: verbs.map((verb) => ({ skillId: verb, skillDescription: `${verb} invoices` })),
    },
    { name: "Printer", description: "Prints invoices" },
  ]);

  it("names the skill that fits, and why", () => {
    const [first, second] = search(matcher, "cancel an invoice", { minConfidence: 0, explain: true });
    expect(first).toMatchObject({ skillId: "cancel", matchedTerms: ["cancel", "invoice"] });
    expect(first.matchedBy.toSorted()).toEqual(["skillDescription", "skillName"]);
    expect(first.explanation.skillName + first.explanation.skillDescription).toBeCloseTo(
      first.explanation.score,
    );
    expect(second).not.toHaveProperty("skillId");
    expect(second.confidence).toBeLessThan(first.confidence);
  });

  it("takes the best skill that the filter allows", () => {
    const filter = (_item, skill) => skill?.skillId === "pay";
    expect(search(matcher, "cancel an invoice", { filter, minConfidence: 0 })).toMatchObject([
      { skillId: "pay" },
    ]);
  });
});

describe("exact requests", () => {
  const matcher = matcherOfCards([
    {
      name: "Forecasts",
      description: "weather weather",
      tags: ["weather"],
      skills: [{ examples: ["weather"] }],
    },
    { name: "Weather" },
    { name: "The Who", alias: "🎸" },
  ]);

  it.each([
    [" ｗｅａｔｈｅｒ ", "Weather", "name"],
    ["the who", "The Who", "name"],
    ["🎸", "The Who", "name"],
    [idOf(1).toLowerCase(), "Weather", "id"],
    [agentCodeOf(idOf(2)), "The Who", "id"],
  ])("%s puts %s first", (text, name, field) => {
    const [first] = search(matcher, text);
    expect([first.item.description.name, first.confidence, first.matchedBy[0]]).toEqual([name, 1, field]);
  });

  it("obey the filter", () => {
    for (const text of [idOf(1), "The Who"])
      expect(search(matcher, text, { filter: () => false })).toEqual([]);
  });
});

describe("instances", () => {
  const card = { name: "Mail", description: "Sends email" };
  const replicas = [3, 1, 2].map((instance) => itemOf(idOf("A", instance), card));
  const idsFound = (...args: Parameters<typeof search>) =>
    search(...args).map(({ instances }) => instances.map(({ id }) => id));

  it("come under one result, if they match and pass the filter", () => {
    const matcher = matcherOf([
      ...replicas,
      itemOf(idOf("A", 4), { ...card, description: "Sends email and faxes" }),
      itemOf(idOf("A", 5), { ...card, description: "Sorts letters" }),
    ]);
    const filter = ({ id }) => id !== idOf("A", 2);
    expect(idsFound(matcher, "email", { filter })).toEqual([[idOf("A", 1), idOf("A", 3), idOf("A", 4)]]);
    expect(idsFound(matcher, idOf("A", 2))).toEqual([[idOf("A", 2)]]);
  });

  it("do not sway the statistics", () => {
    const explain = (items) => search(matcherOf(items), "send an email", { explain: true })[0].explanation;
    expect(explain(replicas)).toEqual(explain(replicas.slice(0, 1)));
  });
});
