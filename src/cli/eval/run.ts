import { agentCodeOf } from "../../description/identity-code.js";
import { HuangyeError } from "../../errors.js";
import { defaultLimits } from "../../limits.js";
import { openService, type Service } from "../../server/index.js";
import { DEPTH, type Metrics, metricsOf, type Outcome, percentile } from "./metrics.js";
import type { EvalSet } from "./sets.js";

export interface SetReport extends Metrics {
  set: string;
  agents: number;
  queries: number;
  latencyMs: { median: number; p95: number };
}

/** Loads a set into a registry of its own, and asks it through the operation that HTTP serves. */
export async function runEvalSet(set: EvalSet): Promise<SetReport> {
  const service = await openService({ data: ":memory:" });
  try {
    const agentCodes = await register(service, set);
    const outcomes: Outcome[] = [];
    const times: number[] = [];
    for (const { text, relevant } of set.queries) {
      const start = performance.now();
      const { results } = await service.call("search", { text, limit: DEPTH, minConfidence: 0 });
      times.push(performance.now() - start);
      outcomes.push({
        relevant: [...new Set(relevant.map((agentId) => agentCodes.get(agentId) as string))],
        ranked: results.map(({ agent }) => agentCodeOf(agent.id)),
        topScore: results[0]?.confidence ?? 0,
      });
    }
    return {
      set: set.name,
      agents: set.agents.length,
      queries: set.queries.length,
      ...metricsOf(outcomes),
      latencyMs: { median: percentile(times, 0.5), p95: percentile(times, 0.95) },
    };
  } finally {
    await service.close();
  }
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
