import { statSync } from "node:fs";
import type { ConnectionOptions } from "../../client/connection.js";
import { Huangye } from "../../client/huangye.js";
import { isHttpUrl } from "../../description/address.js";
import type { Agent } from "../../registry/agent.js";
import { checkCall, checkCallable, checkReachable } from "./calling-it.js";
import { type Complaint, type Finding, Trouble } from "./finding.js";
import { checkFilters, checkRecord, checkSearch, checkVisibility } from "./finding-it.js";
import { checkDocument, checkRegistration, checkRegistry, describeCaller } from "./registering.js";

type Step = <Result>(
  name: string,
  check: () => Result | Promise<Result>,
  describe?: (result: Result) => string,
) => Promise<Result>;

/** Walks the way from a document to a call, and reports each step up to the first that fails. */
export async function examine(
  complaint: Complaint,
  connection: ConnectionOptions,
  report: (finding: Finding) => void,
): Promise<void> {
  let current = "";
  const step: Step = async (name, check, describe = String) => {
    current = name;
    const result = await check();
    report({ step: name, ok: true, detail: describe(result) });
    return result;
  };
  const pages = new Huangye(connection);
  try {
    await walk(complaint, pages, step);
  } catch (error) {
    if (!(error instanceof Trouble)) throw error;
    report({ step: current, ok: false, detail: error.message, fix: error.fix });
  } finally {
    await pages.close();
  }
}

async function walk(complaint: Complaint, pages: Huangye, step: Step): Promise<void> {
  const { agent, address, filters, text, input } = complaint;
  const isDocument =
    isHttpUrl(agent) ||
    /\.(json|ya?ml)$/i.test(agent) ||
    statSync(agent, { throwIfNoEntry: false })?.isFile();
  const document = isDocument
    ? await step(
        "document",
        () => checkDocument(complaint),
        ({ format, description }) => `${description.name}, a valid ${format} document.`,
      )
    : undefined;
  const caller = await step(
    "registry",
    () => checkRegistry(pages, document),
    (who) => `${pages.url} takes this caller for ${describeCaller(who)}.`,
  );
  const wouldBe =
    document &&
    (await step(
      "register",
      () => checkRegistration(pages, document.text, address),
      () => "The registry would take it.",
    ));

  const count = (what: string) => (agents: Agent[]) =>
    `${agents.length} ${agents.length === 1 ? "instance" : "instances"} ${what}.`;
  const records = await step("record", () => checkRecord(pages, wouldBe ?? agent), count("registered"));
  const visible = await step(
    "visible",
    () => checkVisibility(caller, records),
    count("listed for this caller"),
  );
  const passing = await step("filters", () => checkFilters(filters, visible), count("left"));
  if (text) await step("search", () => checkSearch(pages, text, filters, passing[0] as Agent));

  const callable = await step(
    "callable",
    () => checkCallable(passing),
    count("that this client can speak to"),
  );
  await step("reachable", () => checkReachable(callable));
  if (input) await step("call", () => checkCall(pages, callable[0] as Agent, input, filters.capability));
}
