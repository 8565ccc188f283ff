import { version } from "../../version.js";
import type { Network } from "../network.js";
import { type Attempt, type ProbeReply, request, wantsCredentials } from "./attempt.js";

const CURRENT_REVISION = "2026-07-28";
const OLDER_REVISION = "2025-11-25";
const CLIENT = { name: "huangye-probe", version };

/** Header mismatch, capability missing, version unsupported: only a server of a current revision says these. */
const CURRENT_ERRORS: unknown[] = [-32020, -32021, -32022];

type Greeting = (signal: AbortSignal) => Promise<ProbeReply>;

/** Tries each revision's way to open, the newest first, and remembers which one the server knows. */
export function mcpAttempt(url: string, network: Network): Attempt {
  const post = (method: string, params: object, signal: AbortSignal, headers = {}) =>
    request(network, url, {
      method: "POST",
      headers: {
        "content-type": "application/json",
        accept: "application/json, text/event-stream",
        ...headers,
      },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }),
      signal,
      wantsJson: true,
    });

  const discover: Greeting = (signal) => {
    const _meta = {
      "io.modelcontextprotocol/protocolVersion": CURRENT_REVISION,
      "io.modelcontextprotocol/clientCapabilities": {},
      "io.modelcontextprotocol/clientInfo": CLIENT,
    };
    const headers = { "mcp-protocol-version": CURRENT_REVISION, "mcp-method": "server/discover" };
    return post("server/discover", { _meta }, signal, headers);
  };

  const initialize: Greeting = async (signal) => {
    const params = { protocolVersion: OLDER_REVISION, capabilities: {}, clientInfo: CLIENT };
    const reply = await post("initialize", params, signal);
    const session = reply.headers.get("mcp-session-id");
    // A session left open by each probe would fill the server's memory. It need not allow the DELETE.
    if (session)
      await request(network, url, { method: "DELETE", headers: { "mcp-session-id": session }, signal }).catch(
        () => {},
      );
    return reply;
  };

  const openStream: Greeting = (signal) =>
    request(network, url, { headers: { accept: "text/event-stream" }, signal });

  let greetings = [discover, initialize, openStream];
  return async (signal) => {
    const statuses = [];
    for (const greet of greetings) {
      const reply = await greet(signal);
      if (isAlive(reply)) {
        greetings = [...new Set([greet, ...greetings])];
        return;
      }
      statuses.push(reply.status);
    }
    throw new Error(`it does not answer as an MCP server (${[...new Set(statuses)].join(", ")})`);
  };
}

function isAlive(reply: ProbeReply): boolean {
  if (wantsCredentials(reply) || (reply.ok && reply.isEventStream)) return true;
  if (reply.json?.jsonrpc !== "2.0") return false;
  const { result, error } = reply.json as { result?: unknown; error?: { code?: unknown } };
  return reply.ok && result !== undefined ? true : CURRENT_ERRORS.includes(error?.code);
}
