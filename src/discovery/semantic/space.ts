import { dot, weightedSum } from "./vectors.js";

/** Requests about nothing in particular. What their vectors share is the model's, and says nothing of a request. */
export const REFERENCE_REQUESTS = [
  "can you help me with something",
  "I need to find some information about this",
  "please create a new one for me",
  "what is the latest status of my request",
  "I would like to know more about the details",
  "give me a list of the best options",
  "how do I change this setting",
  "tell me about it",
  "could you analyze the data and give me a report",
  "I am looking for recommendations",
  "what should I do tomorrow",
  "show me the results for last week",
  "hello, how are you today",
  "is there a way to do this quickly",
  "I want to check my account",
  "get the value with the ID 12345",
  "你能帮我一个忙吗",
  "我想查一下相关的信息",
  "请帮我创建一个新的",
  "我的申请现在是什么状态",
  "我想了解一下具体的情况",
  "给我推荐几个比较好的",
  "这个设置怎么修改",
  "跟我说说这件事",
  "帮我分析一下数据并生成报告",
  "我需要一些建议",
  "明天我该做什么",
  "看看上周的结果",
  "你好，今天怎么样",
  "有没有快一点的办法",
  "我想看看我的账户",
  "获取编号为12345的记录",
];

/** Where a model's vectors lie. Measuring it lets one set of weights serve every model. */
export interface Space {
  centre: Float32Array;
  /** The cosine of two texts that have nothing to do with each other. */
  baseline: number;
}

export function spaceOf(references: Float32Array[]): Space {
  const count = references.length;
  const centre = weightedSum(references.map((vector) => [vector, 1 / count]));
  return { centre, baseline: (count * dot(centre, centre) - 1) / (count - 1) };
}
