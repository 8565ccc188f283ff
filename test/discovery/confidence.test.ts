import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { describeWith, shared, sharedPath } from "../support/needs.js";
import { everydaySets, itemOf } from "./cards.js";
import { matcherOf, matcherOfCards, namesFound, search } from "./matching.js";

const shareOf = (items, test) => items.filter(test).length / items.length;

describe.each(everydaySets())("the default threshold on $name", ({ name, agents, queries }) => {
  // Examples use up the easiest requests, and give the unanswerable ones more words to meet.
  const [leastKept, mostAnswered] = name.endsWith("examples") ? [0.85, 0.25] : [0.9, 0.15];

  /** Every agent, in catalogues of this size. Past the set's own size, many agents do the same job. */
  function cataloguesOf(size) {
    return Array.from({ length: Math.ceil(agents.length / size) }, (_, part) =>
      Array.from({ length: size }, (_, index) => agents[(part * size + index) % agents.length]),
    );
  }

  it.each([1, 3, 30, 3000])("keeps good matches and refuses the unanswerable among %i agents", (size) => {
    const trials = cataloguesOf(size).flatMap((cards) => {
      const matcher = matcherOfCards(cards);
      return queries.map(({ text, relevant }) => {
        const [first] = search(matcher, text, { minConfidence: 0 });
        return {
          isUnanswerable: relevant.length === 0,
          isRight: relevant.includes(first?.item.description.agentId),
          isAnswered: search(matcher, text).length > 0,
        };
      });
    });
    const isAnswered = (trial) => trial.isAnswered;
    const right = trials.filter(({ isRight }) => isRight);
    expect(right.length / queries.filter(({ relevant }) => relevant.length > 0).length).toBeGreaterThan(0.8);
    expect(shareOf(right, isAnswered)).toBeGreaterThan(leastKept);
    expect(
      shareOf(
        trials.filter(({ isUnanswerable }) => isUnanswerable),
        isAnswered,
      ),
    ).toBeLessThan(mostAnswered);
  });
});

describeWith(shared, "the tutorial's three cards", () => {
  function campus() {
    const read = (name) =>
      JSON.parse(readFileSync(sharedPath(`samples/gbz185/${name}_agent_card.json`), "utf8"));
    return matcherOf(["classroom", "notify", "canteen"].map(read).map((card) => itemOf(card.agentId, card)));
  }

  it.each([
    ["帮我查一下下周四下午有没有空教室", ["教室查询助手"]],
    ["通知社团成员下周二活动", ["社团通知助手"]],
    ["今天食堂有什么菜", ["食堂菜单助手"]],
    ["幫我查一下下週四下午有沒有空教室", ["教室查询助手"]],
    ["空教室", ["教室查询助手"]],
    ["教室", ["教室查询助手"]],
    ["通知", ["社团通知助手"]],
    ["食堂", ["食堂菜单助手"]],
    ["查询", ["教室查询助手", "食堂菜单助手"]],
    ["RoomFinder", ["教室查询助手"]],
    ["你好", []],
    ["今天天气怎么样", []],
    ["帮我订一张下周四去上海的机票", []],
    ["有没有好看的电影", []],
    ["帮我查一下快递", []],
    ["what's the weather like", []],
  ])("%s gives %j", (text, names) => {
    expect(namesFound(campus(), text)).toEqual(names);
  });
});
