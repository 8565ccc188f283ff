import type { FormatName } from "../../description/format-names.js";
import { parseLabels } from "../../description/label-text.js";
import { writeDocument } from "../../description/write.js";
import { HuangyeError } from "../../errors.js";
import { enforceLimit } from "../../limits.js";
import type { Agent } from "../../registry/agent.js";
import { formatCursor, parseCursor } from "../../registry/cursor.js";
import { noSuchAgent, readRecord, removeRecord, updateSettings } from "../../registry/records.js";
import { type Registration, readSubmission, register } from "../../registry/registration.js";
import type { StoredDocument } from "../../registry/store.js";
import { transferAgent } from "../../registry/transfer.js";
import { isReadable, viewOf } from "../../registry/visibility.js";
import type { agentContracts } from "../contracts/agents.js";
import type { ParsedInput } from "../contracts/index.js";
import { type Problem, problemOf } from "../contracts/problem.js";
import { BareDocument, type Context, type Handlers, pageSize } from "./context.js";

export const agentHandlers: Handlers<keyof typeof agentContracts> = {
  registerAgent,

  async registerAgents({ documents, ...options }, context) {
    enforceLimit(context.limits, "batchDocuments", documents.length);
    const results = documents.map((document) =>
      registerAgent({ document, ...options }, context).catch(refusal),
    );
    return { results: await Promise.all(results) };
  },

  listAgents({ limit, cursor, ...filters }, context) {
    const { log, catalogue, loads, caller } = context;
    const { agents, next } = catalogue.list(filters, viewOf(caller, filters.include), {
      after: cursor ? parseCursor(log, cursor) : undefined,
      limit: pageSize(context, limit),
    });
    return {
      agents: agents.map(loads.add),
      nextCursor: next ? formatCursor(log.epoch, next) : undefined,
      revision: log.state.revision,
    };
  },

  getAgent({ id, format }, context) {
    const { agent } = readRecord(context.log.state, context.caller, id);
    if (!format) return context.loads.add(agent);
    return format === "original" ? original(agent, context) : converted(agent, format);
  },

  async listVersions({ id, limit }, context) {
    const { agent } = readRecord(context.log.state, context.caller, id);
    const isShown = ({ discoverable }: StoredDocument) =>
      isReadable(context.caller, { ...agent, description: { ...agent.description, discoverable } });
    const stored = await context.documents.documentsOf(agent.id, pageSize(context, limit));
    return {
      versions: stored
        .filter(isShown)
        .map(({ version, document, registeredAt }) => ({ version, document, registeredAt })),
    };
  },

  updateAgent: ({ id, ...settings }, { log, caller }) =>
    log.write((draft) => updateSettings(draft, caller, id, settings)),

  removeAgent: ({ id }, { log, caller }) => log.write((draft) => removeRecord(draft, caller, id)),

  transferAgent: ({ id, owner }, { log, caller }) =>
    log.write((draft) => ({ agents: transferAgent(draft, caller, id, owner) })),
};

async function registerAgent(
  { document, address, labels, dryRun, ...options }: ParsedInput<"registerAgent">,
  { log, leases, caller, limits }: Context,
): Promise<Registration> {
  const submission = readSubmission(document, limits, address);
  const placement = { ...options, labels: typeof labels === "string" ? parseLabels(labels) : labels };
  if (dryRun) return register(log.scratchDraft(), caller, submission, placement);
  return log.write((draft) => {
    const registration = register(draft, caller, submission, placement);
    // Also a repeat, which makes no change, is a sign of life.
    leases.renew(registration.agent.id);
    return registration;
  });
}

/** A fault of the registry's own fails the whole batch; a fault of one document is that document's result. */
function refusal(error: unknown): { error: Problem } {
  if (error instanceof HuangyeError && error.status < 500) return { error: problemOf(error) };
  throw error;
}

async function original({ id }: Agent, { documents }: Context): Promise<BareDocument> {
  const [latest] = await documents.documentsOf(id, 1);
  if (!latest) throw noSuchAgent();
  const isJson = latest.document.trimStart().startsWith("{");
  return new BareDocument(latest.document, isJson ? "application/json" : "application/yaml");
}

function converted(agent: Agent, format: FormatName): BareDocument {
  const { document, warnings } = writeDocument(agent, format, { updatedAt: agent.updatedAt });
  return new BareDocument(JSON.stringify(document), "application/json", warnings);
}
