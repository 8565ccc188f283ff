import { HuangyeError } from "../../errors.js";

/** So long a registry may be silent before a caller who has an earlier answer goes by that. */
export const PATIENCE_MS = 2000;

/** What `answer` gives, or an outage if it takes longer than `ms` and `giveUp` agrees. */
export function within<Answer>(
  ms: number,
  url: string,
  answer: Promise<Answer>,
  giveUp: () => Promise<boolean> | boolean = () => true,
): Promise<Answer> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(async () => {
      if (await giveUp())
        reject(new HuangyeError("registry_unreachable", `No registry answers at ${url} in time.`));
    }, ms);
    answer.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
