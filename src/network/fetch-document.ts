import { HuangyeError } from "../errors.js";
import { defaultLimits } from "../limits.js";
import { isHttpUrl, Network } from "./network.js";
import { reasonOf } from "./network-error.js";
import { cardUrlsUnder, isBareOrigin } from "./well-known.js";

export interface FetchOptions {
  network?: Network;
  maxBytes?: number;
  /** For each request, in milliseconds. */
  timeout?: number;
}

/** The text at a URL. For a bare origin that is its A2A card or, if it has none, what the origin itself serves. */
export async function fetchDocument(url: string, options: FetchOptions = {}): Promise<string> {
  const parsed = isHttpUrl(url) ? new URL(url) : undefined;
  if (!parsed || parsed.username || parsed.password) {
    throw new HuangyeError("invalid_request", "Give an http or https URL without a user name or password.");
  }
  return fetchFirst(isBareOrigin(parsed) ? [...cardUrlsUnder(parsed), url] : [url], options);
}

/** The first document that is there. The URLs are one host's, so a failure to reach it ends the search. */
export async function fetchFirst(urls: string[], options: FetchOptions = {}): Promise<string> {
  const { network = new Network(), maxBytes = defaultLimits.documentBytes, timeout = 10_000 } = options;
  const misses: string[] = [];
  for (const url of urls) {
    try {
      const response = await network.fetch(url, {
        headers: { accept: "application/json, application/yaml, */*;q=0.1" },
        signal: AbortSignal.timeout(timeout),
        maxBytes,
      });
      // Many sites answer every path with their home page.
      const isPage = response.headers.get("content-type")?.startsWith("text/html");
      const text = response.ok ? utf8.decode(await response.arrayBuffer()) : await response.body?.cancel();
      if (text !== undefined && !(isPage && text.trimStart().startsWith("<"))) return text;
      misses.push(`${url} ${response.ok ? "is a web page" : `answered ${response.status}`}`);
    } catch (cause) {
      const code = cause instanceof HuangyeError ? cause.code : "agent_unreachable";
      throw new HuangyeError(code, `Could not read ${url}: ${reasonOf(cause)}.`, { cause });
    }
  }
  throw new HuangyeError("not_found", `No document found: ${misses.join("; ")}.`);
}

// The BOM stays, because a document is kept as it was sent.
const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
