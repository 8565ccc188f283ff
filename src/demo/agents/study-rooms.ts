import type { CampusAgent } from "../campus-agent.js";

const WEEKDAYS = [..."日一二三四五六"];
const PERIODS = ["上午", "下午", "晚上"];

/** `busy` lists the weekdays with classes, for each period. */
const rooms = [
  { name: "明德楼 101", seats: 120, projector: true, busy: ["一二三四五", "一三五", "二"] },
  { name: "明德楼 204", seats: 48, projector: true, busy: ["一三五", "二五", ""] },
  { name: "格物楼 305", seats: 60, projector: true, busy: ["二四", "一四", "三四"] },
  { name: "格物楼 412", seats: 24, projector: false, busy: ["一二", "三", "日"] },
  { name: "致远楼 108", seats: 36, projector: false, busy: ["三四五", "一二", "六"] },
];

function weekdayIn(request: string, now: Date): string {
  const named = /(?:周|星期|礼拜)([一二三四五六日天])/.exec(request)?.[1]?.replace("天", "日");
  const daysAhead = [/今[天晚]/, /明[天晚]/, /后天/].findIndex((word) => word.test(request));
  return named ?? WEEKDAYS[(now.getDay() + Math.max(daysAhead, 0)) % 7] ?? "";
}

function periodIn(request: string, now: Date): number {
  const named = [/上午|早/, /下午|中午/, /晚/].findIndex((word) => word.test(request));
  return named >= 0 ? named : [12, 18, 24].findIndex((end) => now.getHours() < end);
}

export const studyRooms: CampusAgent = {
  name: "教室管家",
  description: "按课表查找空教室，可以指定时间、人数和是否需要投影仪。",
  skill: {
    id: "find-free-room",
    name: "查找空教室",
    description: "列出某天上午、下午或晚上没有课的教室，供自习、开会或排练使用。",
    tags: ["教室", "空教室", "自习", "投影仪"],
    examples: ["明天晚上哪里可以自习？", "周五上午有没有坐得下 50 人的空教室？"],
  },
  answer(request, now) {
    const weekday = weekdayIn(request, now);
    const period = periodIn(request, now);
    const people = Number(/(\d+)\s*个?人/.exec(request)?.[1] ?? 0);
    const needsProjector = /投影|多媒体/.test(request);
    const free = rooms.filter(
      ({ seats, projector, busy }) =>
        !busy[period]?.includes(weekday) && seats >= people && (projector || !needsProjector),
    );
    const when = `周${weekday}${PERIODS[period]}`;
    if (free.length === 0) return `${when}没有符合要求的空教室，换个时间试试吧。`;
    const lines = free.map(
      ({ name, seats, projector }) => `- ${name}，${seats} 座${projector ? "，有投影仪" : ""}`,
    );
    return [`${when}有 ${free.length} 间符合要求的空教室：`, ...lines].join("\n");
  },
};
