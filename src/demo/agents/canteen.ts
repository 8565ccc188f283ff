import type { CampusAgent } from "../campus-agent.js";

const dishes = [
  { name: "番茄鸡蛋面", place: "一食堂", yuan: 9, spicy: false, meat: false },
  { name: "红烧肉套餐", place: "一食堂", yuan: 16, spicy: false, meat: true },
  { name: "酸辣土豆丝盖饭", place: "一食堂", yuan: 10, spicy: true, meat: false },
  { name: "宫保鸡丁盖饭", place: "二食堂", yuan: 14, spicy: true, meat: true },
  { name: "香菇青菜包", place: "二食堂", yuan: 4, spicy: false, meat: false },
  { name: "鲜肉小馄饨", place: "二食堂", yuan: 11, spicy: false, meat: true },
];

export const canteen: CampusAgent = {
  name: "食堂向导",
  description: "按口味和预算推荐食堂今天供应的饭菜。",
  skill: {
    id: "suggest-dishes",
    name: "推荐饭菜",
    description: "查看食堂菜单，按价格、辣或不辣、是否素食挑选午饭和晚饭。",
    tags: ["食堂", "菜单", "吃饭", "素食"],
    examples: ["中午吃什么？", "食堂有没有 10 元以内的素菜？"],
  },
  answer(request) {
    const budget = Number(/(\d+)\s*[元块]/.exec(request)?.[1] ?? Number.POSITIVE_INFINITY);
    const wantsSpicy = request.includes("辣") ? !/[不怕别].{0,3}辣/.test(request) : undefined;
    const vegetarian = /素|不吃肉/.test(request);
    const fitting = dishes
      .filter(
        ({ yuan, spicy, meat }) => yuan <= budget && spicy === (wantsSpicy ?? spicy) && !(vegetarian && meat),
      )
      .sort((a, b) => a.yuan - b.yuan);
    if (fitting.length === 0) return "今天没有符合要求的饭菜，放宽一点条件试试吧。";
    const lines = fitting.map(({ name, place, yuan }) => `- ${name}，${yuan} 元，${place}`);
    return [`为你找到 ${fitting.length} 样：`, ...lines].join("\n");
  },
};
