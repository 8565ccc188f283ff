import { whyNotCallable } from "../../client/calling/suitability.js";
import type { Huangye } from "../../client/huangye.js";
import { hasCode, messageOf } from "../../errors.js";
import { Network } from "../../network/network.js";
import { createProbe } from "../../network/probes/probe.js";
import type { Agent } from "../../registry/agent.js";
import { checkFor } from "../../registry/health/check.js";
import { defaultProbeSettings } from "../../registry/health/settings.js";
import { Trouble } from "./finding.js";

// The third trouble: it is found, but the call fails.

export async function checkCallable(instances: Agent[]): Promise<Agent[]> {
  const obstacles = await Promise.all(instances.map((agent) => whyNotCallable(agent)));
  const [first] = obstacles;
  if (first && !obstacles.includes(undefined)) throw new Trouble(`It ${first.reason}.`, first.fix);
  return instances.filter((_, at) => !obstacles[at]);
}

/** One instance that does not answer is a trouble too: some of the calls go there. */
export async function checkReachable(instances: Agent[]): Promise<string> {
  const network = new Network();
  const checks = instances.flatMap(({ check, description }) => check ?? checkFor(description, "auto") ?? []);
  const results = await Promise.all(
    checks.map((check) => createProbe(check, network)(defaultProbeSettings.timeout * 1000)),
  );
  await network.close();
  const [failure, ...others] = results.filter((result) => result.outcome !== "passed");
  if (!failure) return `${checks.length} of ${instances.length} could be checked from here, and passed.`;
  throw new Trouble(
    `${others.length + 1} of ${checks.length} failed a check from here. ${failure.reason}.`,
    "Check that it runs and listens on that port, on an interface that this machine reaches, and that no firewall " +
      "is in between. If the address is only right where it runs, such as localhost, set HUANGYE_ADVERTISE_URL there.",
  );
}

export async function checkCall(
  pages: Huangye,
  { id, description }: Agent,
  input: string,
  wanted?: string,
): Promise<string> {
  const [only, another] = description.skills;
  const capability = wanted ?? (another ? undefined : only?.skillId);
  if (!capability)
    throw new Trouble("It is not clear what to call.", "Name the capability with --capability.");
  try {
    const output = await pages.call(capability, JSON.parse(input), { id });
    return `${capability} answered ${JSON.stringify(output)?.slice(0, 200)}`;
  } catch (error) {
    throw new Trouble(messageOf(error), fixForCall(error));
  }
}

function fixForCall(error: unknown): string {
  if (error instanceof SyntaxError) return "Give --input as JSON.";
  if (hasCode(error, "no_match")) return "Name one capability in full with --capability.";
  if (hasCode(error, "invalid_input")) return "Send input that meets the capability's inputSchema.";
  if (hasCode(error, "invalid_output"))
    return "Have the agent keep to its outputSchema, or correct the schema.";
  const { httpStatus } = error as { httpStatus?: number };
  if (httpStatus === 401 || httpStatus === 403) {
    return "Check the secret in HUANGYE_SECRETS, and that the document declares the authentication that the agent wants.";
  }
  if (httpStatus === 404 || httpStatus === 405)
    return "Give the capability the `path` at which the agent serves it.";
  return "The fault is the agent's own: look at its log.";
}
