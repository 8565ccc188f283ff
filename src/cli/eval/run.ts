import { agentCodeOf } from "../../description/identity-code.js";
import { HuangyeError } from "../../errors.js";
import { defaultLimits } from "../../limits.js";
import { openService, type Service } from "../../server/index.js";
import type { ModelOptions } from "../../server/model.js";
import {
  type Metrics,
  metricsOf,
  type Outcome,
  percentile,
  type TeamMetrics,
  teamMetricsOf,
  worstOf,
} from "./metrics.js";
import type { EvalSet } from "./sets.js";

export interface SetReport extends Metrics {
  set: string;
  agents: number;
  queries: number;
  latencyMs: { median: number; p95: number };
  teams?: TeamMetrics;
  misses: { text: string; wanted: string[]; got?: string; confidence: number }[];
}

export interface EvalOptions extends ModelOptions {
  teams?: boolean;
  misses?: number;
}

/** Loads a set into a registry of its own, and asks it through the operations that HTTP serves. */
export async function runEvalSet(
  set: EvalSet,
  { teams, misses = 0, ...model }: EvalOptions,
): Promise<SetReport> {
  // A server goes on by words when its model fails. A measurement must not.
  let onModelNews: ModelOptions["onModelNews"];
  const failure = new Promise<never>((_, reject) => {
    onModelNews = (level, message) => level === "warn" && reject(new Error(message));
  });
  const service = await openService({ ...model, data: ":memory:", onModelNews });
  try {
    const { outcomes, names } = await Promise.race([ask(service, set, teams), failure]);
    const times = outcomes.map(({ milliseconds }) => milliseconds);
    const nameOf = (code: string) => names.get(code) ?? code;
    return {
      set: set.name,
      agents: set.agents.length,
      queries: set.queries.length,
      ...metricsOf(outcomes),
      latencyMs: { median: percentile(times, 0.5), p95: percentile(times, 0.95) },
      teams: teams ? teamMetricsOf(outcomes) : undefined,
      misses: worstOf(outcomes)
        .slice(0, misses)
        .map(({ text, relevant, ranked: [first], topScore }) => ({
          text,
          wanted: relevant.map(nameOf),
          got: first && nameOf(first),
          confidence: topScore,
        })),
    };
  } finally {
    await service.close();
  }
}

type Asked = Outcome & { text: string; team: string[]; milliseconds: number };

async function ask(
  service: Service,
  set: EvalSet,
  teams = false,
): Promise<{ outcomes: Asked[]; names: Map<string, string> }> {
  const agentCodes = await register(service, set);
  await service.embedded();
  const codesOf = (found: { agent: { id: string } }[]) => [
    ...new Set(found.map(({ agent }) => agentCodeOf(agent.id))),
  ];
  const outcomes: Asked[] = [];
  for (const { text, relevant } of set.queries) {
    const start = performance.now();
    const { results } = await service.call("search", { text, minConfidence: 0 });
    outcomes.push({
      text,
      milliseconds: performance.now() - start,
      relevant: [...new Set(relevant.map((agentId) => agentCodes.get(agentId) as string))],
      ranked: codesOf(results),
      topScore: results[0]?.confidence ?? 0,
      answered: (await service.call("search", { text, limit: 1 })).results.length > 0,
      team: teams ? codesOf((await service.call("planTeam", { text })).members) : [],
    });
  }
  return {
    outcomes,
    names: new Map(set.agents.map(({ agentId, name }) => [agentCodes.get(agentId) as string, String(name)])),
  };
}

/** Returns the agent code that each card's `agentId` came to have. */
async function register(service: Service, { name, agents }: EvalSet): Promise<Map<string, string>> {
  const agentCodes = new Map<string, string>();
  for (let start = 0; start < agents.length; start += defaultLimits.batchDocuments) {
    const documents = agents.slice(start, start + defaultLimits.batchDocuments);
    const { results } = await service.call("registerAgents", { documents });
    results.forEach((result, index) => {
      const agentId = documents[index]?.agentId as string;
      if ("error" in result)
        throw new HuangyeError("invalid_document", `${name}: ${agentId}: ${result.error.detail}`);
      agentCodes.set(agentId, agentCodeOf(result.agent.id));
    });
  }
  return agentCodes;
}
