import { Huangye } from "../client/huangye.js";
import { campusAgents } from "./campus.js";

const QUESTIONS = [
  "周四下午有没有能坐 30 人、带投影仪的空教室？",
  "Can I borrow a book on distributed systems?",
];

/** Asks the campus a question in each language, and yields what there is to show, a paragraph at a time. */
export async function* tour(url: string): AsyncGenerator<string> {
  // The empty token keeps HUANGYE_TOKEN, which is for another registry, out of this.
  const pages = new Huangye({ url, token: "" });
  const names = campusAgents.map(({ name }) => name);
  yield `A registry is running at ${url}, with ${names.length} A2A agents: ${names.join(", ")}.`;
  for (const question of QUESTIONS) {
    const { agent, text, handle } = await pages.ask(question);
    yield [
      `Asked:   ${question}`,
      `Found:   ${agent.description.name} at ${handle.endpoint.url}`,
      `Answer:  ${text.replaceAll("\n", "\n         ")}`,
    ].join("\n");
  }
  yield [
    "Try these in another terminal:",
    `  npx huangye ask --url ${url} "食堂有什么 12 元以内、不辣的菜？"`,
    `  npx huangye ask --url ${url} "When is the next shuttle to the airport after 9 am?"`,
    `  npx huangye search --url ${url} "明天晚上去哪里自习"`,
    `  npx huangye list --url ${url}`,
    `  curl "${url}/v1/agents?tag=library"`,
    `The API is described at ${url}/docs`,
  ].join("\n");
}
