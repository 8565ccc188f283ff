import { expect, it, onTestFinished } from "vitest";
import { canteen } from "../../src/demo/agents/canteen.js";
import { library } from "../../src/demo/agents/library.js";
import { shuttle } from "../../src/demo/agents/shuttle.js";
import { studyRooms } from "../../src/demo/agents/study-rooms.js";
import { campusAgents, startCampus } from "../../src/demo/campus.js";
import { Huangye } from "../../src/index.js";

const mondayMorning = new Date(2027, 0, 4, 9, 15);

it.each([
  ["有空教室吗", studyRooms, "周一上午有 2 间"],
  ["明天晚上 100 人的教室", studyRooms, "周二晚上没有"],
  ["星期天下午 50 人，要投影", studyRooms, "周日下午有 2 间"],
  ["10 元以内的辣菜", canteen, "1 样：\n- 酸辣土豆丝盖饭"],
  ["不吃辣的素菜", canteen, "2 样：\n- 香菇青菜包"],
  ["1 元能吃什么", canteen, "没有符合要求"],
  ["is When Clocks Disagree in?", library, "one title:\n- When Clocks Disagree: all on loan"],
  ["a book on cooking", library, "nothing on that"],
  ["next bus to the train", shuttle, "from 09:15 on leaves at 12:00"],
  ["north campus after 6:30 pm", shuttle, "from 18:30 on leaves at 21:30"],
  ["2 people to the airport at 4pm", shuttle, "No shuttle leaves for the airport after 16:00"],
])("works out the answer to %s", (request, agent, expected) => {
  expect(agent.answer(request, mondayMorning)).toContain(expected);
});

it("brings each agent's own examples to it, and lets nobody write", async () => {
  const { url, close } = await startCampus({ host: "127.0.0.1", port: 0 });
  onTestFinished(close);
  const pages = new Huangye({ url, token: "" });
  for (const { name, skill } of campusAgents) {
    for (const example of skill.examples) {
      expect(await pages.ask(example)).toMatchObject({
        state: "completed",
        agent: { description: { name } },
      });
    }
  }
  const [{ id }] = await pages.list();
  await expect(pages.deregister(id)).rejects.toMatchObject({ code: "unauthenticated" });
});
