import type { CampusAgent } from "../campus-agent.js";

const routes = [
  {
    destination: "railway station",
    word: /rail|train|station/i,
    departures: ["07:30", "12:00", "17:30", "20:00"],
  },
  { destination: "airport", word: /airport|flight/i, departures: ["06:00", "10:00", "15:00"] },
  { destination: "north campus", word: /north/i, departures: ["08:00", "11:00", "14:00", "18:00", "21:30"] },
];

/** The time that the request names, or else the present, as HH:MM. */
function timeIn(request: string, now: Date): string {
  const [, hour, minute = "00", half] =
    /\b(\d\d?)(?::(\d\d)|(?=\s*[ap]m))\s*(?:([ap])m)?/i.exec(request) ?? [];
  if (!hour) return now.toTimeString().slice(0, 5);
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : Number(hour);
  return `${String(hours).padStart(2, "0")}:${minute}`;
}

export const shuttle: CampusAgent = {
  name: "Shuttle Times",
  description:
    "Knows when the campus shuttle bus leaves for the railway station, the airport and the north campus.",
  skill: {
    id: "next-shuttle",
    name: "Next shuttle",
    description: "Gives the next departure of the shuttle bus, from now or after a given time.",
    tags: ["shuttle", "bus", "timetable", "transport"],
    examples: [
      "When is the next bus to the railway station?",
      "Is there a shuttle to the airport after 9 am?",
    ],
  },
  answer(request, now) {
    const time = timeIn(request, now);
    const named = routes.filter(({ word }) => word.test(request));
    return (named.length > 0 ? named : routes)
      .map(({ destination, departures }) => {
        const next = departures.find((departure) => departure >= time);
        return next
          ? `The first shuttle to the ${destination} from ${time} on leaves at ${next}.`
          : `No shuttle leaves for the ${destination} after ${time}; the first of the day is at ${departures[0]}.`;
      })
      .join("\n");
  },
};
