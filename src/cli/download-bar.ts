import { SingleBar } from "cli-progress";

const megabytes = (bytes: number): number => Math.ceil(bytes / 1e6);

/** A bar on a terminal, and a line now and then in a log. */
export function downloadBar(): { update(bytes: number, total: number): void; stop(): void } {
  const format = "Downloading the model {bar} {value}/{total} MB";
  const bar = new SingleBar({ format, noTTYOutput: true, notTTYSchedule: 10_000 });
  return {
    update(bytes, total) {
      if (!bar.isActive) bar.start(megabytes(total), 0);
      bar.update(megabytes(bytes));
      if (bytes >= total) bar.stop();
    },
    stop: () => bar.stop(),
  };
}
