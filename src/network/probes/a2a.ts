import type { Network } from "../network.js";
import { cardUrlsFor } from "../well-known.js";
import { type Attempt, request, wantsCredentials } from "./attempt.js";

/** A2A has no ping, so an agent is alive if it serves its card. */
export function a2aAttempt(address: string, network: Network): Attempt {
  let places = cardUrlsFor(new URL(address));
  return async (signal) => {
    let status = 0;
    for (const place of places) {
      const reply = await request(network, place, {
        headers: { "a2a-version": "1.0" },
        signal,
        wantsJson: true,
      });
      if (wantsCredentials(reply) || (reply.ok && typeof reply.json?.name === "string")) {
        // Next time, where it was found comes first.
        places = [...new Set([place, ...places])];
        return;
      }
      if (reply.status >= 500) throw new Error(`it answered ${reply.status}`);
      status = reply.status;
    }
    throw new Error(`it serves no A2A card (the last answer was ${status})`);
  };
}
