// From what a look-up or a search found to the targets of one request.
import { originOf } from "../../description/address.js";
import { parseLabels } from "../../description/label-text.js";
import type { Labels } from "../../description/model.js";
import type { SearchResult } from "../../discovery/search-result.js";
import { HuangyeError } from "../../errors.js";
import type { Agent } from "../../registry/agent.js";
import { inOrderOfChoice } from "../balancing/choice.js";
import { instancesOf } from "../instances.js";
import type { Plan } from "./candidates.js";
import type { Courier } from "./courier.js";
import type { Obstacle } from "./failure.js";
import type { Part } from "./parts.js";
import { type Blocked, reportObstacles } from "./report.js";
import { objectionToAgent, objectionToEndpoint, obstacleAt } from "./suitability.js";
import { keyOf, type Target } from "./target.js";

/** Plans one request. */
export class Planner {
  readonly #courier: Courier;
  readonly #prefer: Labels;
  readonly #blocked: Blocked[] = [];

  constructor(courier: Courier, prefer: Labels | string = {}) {
    this.#courier = courier;
    this.#prefer = typeof prefer === "string" ? parseLabels(prefer) : prefer;
  }

  /** Among instances, which must all have one owner. */
  async forInstances(find: () => Promise<Agent[]>, skillId: string | undefined): Promise<Plan> {
    const agents = await find();
    const owners = [...new Set(agents.map(({ owner }) => owner))];
    if (owners.length > 1) {
      const message = `Several owners offer "${skillId}": ${owners.sort().join(", ")}. Choose one with \`owner\`.`;
      throw new HuangyeError("several_owners", message);
    }
    const targetsAmong = (all: Agent[]) =>
      this.#targetsOf(
        all.filter(({ owner }) => owner === owners[0]),
        skillId,
      );
    const targets = targetsAmong(agents);
    if (targets.length === 0) throw reportObstacles(this.#blocked);
    return { targets, refresh: async () => targetsAmong(await find()) };
  }

  /** Among the agents of whoever owns the best result that can take the message. */
  async forResults(search: () => Promise<SearchResult[]>, parts: Part[], tool?: string): Promise<Plan> {
    const targetsIn = (results: SearchResult[]) =>
      results.flatMap((result) => this.#targetsOf(instancesOf(result), result.skillId ?? tool));
    const results = await search();
    if (results.length === 0) throw new HuangyeError("no_match", "No agent fits this request.");
    const all = targetsIn(results);
    const fit = await this.#ownersFit(all, parts);
    const owner = fit[0]?.agent.owner;
    if (owner === undefined) throw reportObstacles(this.#blocked);
    const isCallable = ({ id }: Agent) => all.some(({ agent }) => agent.id === id);
    return {
      targets: fit,
      refresh: async () =>
        this.#ownersFit(targetsIn((await search()).filter(({ agent }) => agent.owner === owner)), parts),
      alternatives: results.map(({ agent }) => agent).filter((one) => one.owner !== owner && isCallable(one)),
    };
  }

  /** The targets that can take the message, of the first owner that has one. */
  async #ownersFit(targets: Target[], parts: Part[]): Promise<Target[]> {
    const fit: Target[] = [];
    let owner: string | undefined;
    for (const target of targets) {
      if (owner !== undefined && owner !== target.agent.owner) continue;
      const obstacle = await obstacleAt(target, this.#courier.bindings, parts);
      if (this.#passes(target.agent, obstacle)) fit.push(target);
      // The better agent lacks only the caller's secret, which is no reason to tell a stranger.
      if (!obstacle || obstacle.code === "missing_secret") owner = target.agent.owner;
    }
    return fit;
  }

  /** The instances in the order of choice, each with the endpoints that can be spoken to. */
  #targetsOf(agents: Agent[], skillId: string | undefined): Target[] {
    const routes = new Map<string, Target[]>();
    const firsts: Target[] = [];
    for (const agent of agents) {
      const targets = this.#endpointsOf(agent, skillId);
      if (!targets[0]) continue;
      firsts.push(targets[0]);
      routes.set(keyOf(targets[0]), targets);
    }
    const chosen = inOrderOfChoice(firsts, { prefer: this.#prefer, inFlight: this.#courier.record.inFlight });
    return chosen.flatMap((first) => routes.get(keyOf(first)) ?? []);
  }

  #endpointsOf(agent: Agent, skillId: string | undefined): Target[] {
    if (!this.#passes(agent, objectionToAgent(agent))) return [];
    const spoken = agent.description.endpoints.filter((endpoint) =>
      this.#passes(agent, objectionToEndpoint(endpoint)),
    );
    // A server that is down is so for all its transports.
    const ways = spoken.map(({ protocol, url }) => `${protocol} ${originOf(url)}`);
    return spoken.flatMap((endpoint, at) =>
      ways.indexOf(ways[at] ?? "") === at ? [{ agent, endpoint, skillId }] : [],
    );
  }

  #passes(agent: Agent, obstacle: Obstacle | undefined): boolean {
    if (obstacle) this.#blocked.push({ agent, obstacle });
    return !obstacle;
  }
}
