import {
  type CallToolResult,
  Client,
  SdkHttpError,
  SseError,
  type Tool,
  type Transport,
} from "@modelcontextprotocol/client";
import type { JsonObject } from "../../description/model.js";
import { unlessAborted } from "../../unless-aborted.js";
import { version } from "../../version.js";
import type { Line } from "../calling/line.js";
import { StreamableTransport, sseTransport } from "./transports.js";

const HANDSHAKE_TIMEOUT_MS = 10_000;
const TOOLS_STAND_MS = 60_000;
const IDLE_MS = 5 * 60_000;
/** For a session that may hold a socket open, and the process with it. Long enough to send a cancellation. */
const SHORT_IDLE_MS = 1000;
/** The call's own signal is its limit. */
const NO_TIMEOUT_MS = 2 ** 31 - 1;
const ONLY_SSE_STATUSES = [400, 404, 405];

/** A connection to one MCP server, which calls share. It closes itself when it is idle. */
export class Session {
  /** Whether it has served a call, so that the server may have forgotten it since. */
  isUsed = false;
  readonly #onRetired: () => void;
  readonly #client: Promise<Client>;
  #transport: Transport | undefined;
  #tools: { list: Promise<Tool[]>; at: number } | undefined;
  #calls = 0;
  #retired = false;
  #idleTimer: NodeJS.Timeout | undefined;

  constructor(line: Line, onRetired: () => void) {
    this.#onRetired = onRetired;
    this.#client = this.#connect(line);
    this.#client.catch(() => this.retire());
  }

  get hasId(): boolean {
    return this.#transport?.sessionId !== undefined;
  }

  /** Keeps the session open while the work goes on. */
  async during<T>(work: () => Promise<T>, signal: AbortSignal): Promise<T> {
    this.#calls++;
    clearTimeout(this.#idleTimer);
    try {
      return await unlessAborted(work(), signal);
    } finally {
      this.#calls--;
      this.#closeWhenIdle();
    }
  }

  /** The server's tools, listed anew if the list is old or lacks the one wanted. */
  async tools(wanted: string | undefined): Promise<Tool[]> {
    const client = await this.#client;
    const known = this.#tools;
    if (known && performance.now() - known.at < TOOLS_STAND_MS) {
      const tools = await known.list;
      if (wanted === undefined || tools.some(({ name }) => name === wanted)) return tools;
    }
    const listing = client.listTools(undefined, { cacheMode: "refresh", timeout: HANDSHAKE_TIMEOUT_MS });
    this.#tools = { list: listing.then(({ tools }) => tools), at: performance.now() };
    return this.#tools.list;
  }

  async call(tool: Tool, input: JsonObject, signal: AbortSignal): Promise<CallToolResult> {
    // Given the definition, the SDK never sends a call twice. It is spared the output schema, as its own
    // validator could be stalled by one.
    const toolDefinition = { ...tool, outputSchema: undefined };
    const client = await this.#client;
    return client.callTool(
      { name: tool.name, arguments: input },
      { toolDefinition, signal, timeout: NO_TIMEOUT_MS },
    );
  }

  /** Takes no new calls, and closes after those that it has. */
  retire(): void {
    if (!this.#retired) this.#onRetired();
    this.#retired = true;
    this.#closeWhenIdle();
  }

  async close(): Promise<void> {
    this.retire();
    clearTimeout(this.#idleTimer);
    const transport = this.#transport;
    if (transport instanceof StreamableTransport && this.hasId) {
      await unlessAborted(transport.terminateSession(), AbortSignal.timeout(SHORT_IDLE_MS)).catch(() => {});
    }
    await transport?.close().catch(() => {});
  }

  #closeWhenIdle(): void {
    clearTimeout(this.#idleTimer);
    if (this.#calls > 0) return;
    const holdsNoSocket = !this.#retired && this.#transport instanceof StreamableTransport;
    this.#idleTimer = setTimeout(() => this.close(), holdsNoSocket ? IDLE_MS : SHORT_IDLE_MS).unref();
  }

  async #connect(line: Line): Promise<Client> {
    if (line.target.endpoint.transport === "sse") return this.#handshake(sseTransport(line), "legacy");
    try {
      return await this.#handshake(new StreamableTransport(line), "auto");
    } catch (error) {
      if (!(error instanceof SdkHttpError && ONLY_SSE_STATUSES.includes(error.status))) throw error;
      return this.#handshake(sseTransport(line), "legacy").catch(() => Promise.reject(error));
    }
  }

  async #handshake(transport: Transport, mode: "auto" | "legacy"): Promise<Client> {
    this.#transport = transport;
    const client = new Client({ name: "huangye", version }, { versionNegotiation: { mode } });
    const connecting = client.connect(transport, { timeout: HANDSHAKE_TIMEOUT_MS });
    await unlessAborted(connecting, AbortSignal.timeout(HANDSHAKE_TIMEOUT_MS));
    // The answers of the older transport all come by its one stream, so they are lost with it.
    client.onerror = (error) => error instanceof SseError && this.close();
    return client;
  }
}
