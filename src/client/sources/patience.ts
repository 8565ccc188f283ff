import { HuangyeError } from "../../errors.js";
import { within } from "../../within.js";

/** So long a registry may be silent before a caller who has an earlier answer goes by that. */
export const PATIENCE_MS = 2000;

/** What `answer` gives, or an outage if it takes longer than `ms` and `giveUp` agrees. */
export async function answerWithin<Answer>(
  ms: number,
  url: string,
  answer: Promise<Answer>,
  giveUp: () => Promise<boolean> | boolean = () => true,
): Promise<Answer> {
  const isInTime = await within(
    ms,
    answer.then(() => true),
  );
  if (isInTime || !(await giveUp())) return answer;
  throw new HuangyeError("registry_unreachable", `No registry answers at ${url} in time.`);
}
