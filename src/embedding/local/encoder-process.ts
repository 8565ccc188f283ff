// The program of the process that runs the model: a text comes in, and its vector goes out.
import { availableParallelism } from "node:os";
import { messageOf } from "../../errors.js";
import { loadEncoder } from "./encoder.js";

export type Answer = { vector: Float32Array } | { error: string } | { loadError: string };

/** More threads gain nothing on texts this short. */
const MAX_THREADS = 4;

// A terminal's Ctrl+C is for the server, which ends this process when it has finished.
process.on("SIGINT", () => {}).on("disconnect", () => process.exit());

const threads = Math.min(availableParallelism(), MAX_THREADS);
const loading = loadEncoder(process.argv[2] as string, threads);
loading.catch(() => {});

process.on("message", async (text: string) => {
  const answer: Answer = await loading
    .then(
      async (encode) => ({ vector: await encode(text) }),
      (error) => ({ loadError: messageOf(error) }),
    )
    .catch((error) => ({ error: messageOf(error) }));
  process.send?.(answer, () => {});
});
