import { AgentCard } from "@a2a-js/sdk";
import {
  type Client,
  ClientFactory,
  JsonRpcTransportFactory,
  RestTransportFactory,
} from "@a2a-js/sdk/client";
import type { Route } from "./live-card.js";
import { isLegacy, transportOf } from "./transports.js";

/** The official client, for exactly this route. */
export function sdkClient({ endpoint, streaming }: Route, fetchImpl: typeof fetch): Promise<Client> {
  const options = { fetchImpl, legacyCompat: { enabled: true } };
  const card = AgentCard.fromJSON({
    // The SDK loses `append` from the chunks of a 0.3 HTTP+JSON stream, which would garble the answer.
    capabilities: { streaming: streaming && !(isLegacy(endpoint) && transportOf(endpoint) === "HTTP+JSON") },
    supportedInterfaces: [
      {
        url: endpoint.url,
        protocolBinding: transportOf(endpoint),
        // 0.2 has the methods of 0.3, but the SDK would speak 1.0 to it.
        protocolVersion: isLegacy(endpoint) ? "0.3" : "1.0",
        tenant: endpoint.tenant,
      },
    ],
  });
  const transports = [new JsonRpcTransportFactory(options), new RestTransportFactory(options)];
  return new ClientFactory({ transports }).createFromAgentCard(card);
}
