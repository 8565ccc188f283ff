// Distinct agents with natural text, put together from the tool descriptions of the evaluation sets.
import { readFileSync } from "node:fs";

const read = (set, file) =>
  readFileSync(new URL(`../../shared/eval/${set}/${file}.jsonl`, import.meta.url), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

const [english, chinese] = [read("seal-tools", "agents"), read("acebench-zh", "agents")];

export const requests = ["toole", "acebench-zh"].flatMap((set) =>
  read(set, "queries")
    .slice(0, 288)
    .map(({ text }) => text),
);

export const idOf = (serial) => `1.2.156.3088.1.BENCH.1.${serial}.1`;

/** Ten agents have each capability. */
export const capabilityOf = (serial) => `capability-${Math.floor(serial / 10)}`;

/** About 1.3 KB, with three skills. A third are in Chinese. */
export function agentOf(serial, version = "1.0.0") {
  const tools = serial % 3 === 0 ? chinese : english;
  const tool = (prime) =>
    tools[(serial * prime + Math.floor(serial / tools.length) * prime ** 2) % tools.length];
  const skills = [7, 31, 101].map((prime, at) => {
    const { name, description, skills } = tool(prime);
    return {
      skillId: at === 0 ? capabilityOf(serial) : `${name}-${at}`,
      skillName: name,
      skillDescription: description,
      tags: skills[0].tags,
      inputTypes: ["text/plain"],
      outputTypes: ["text/plain", "application/json"],
    };
  });
  return {
    agentId: idOf(serial),
    name: `${tool(7).name} ${serial}`,
    version,
    description: tool(211).description,
    provider: { organization: `Team ${serial % 50}`, url: "https://bench.example" },
    accessAddress: `https://agent-${serial}.bench.example/a2a`,
    accessMethod: "JSONRPC",
    capabilities: { streaming: false, pushNotifications: false },
    defaultInputTypes: ["text/plain"],
    defaultOutputTypes: ["text/plain"],
    skills,
  };
}
