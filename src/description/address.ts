import type { Fields } from "./fields.js";
import { type Message, messages } from "./messages.js";
import type { Endpoint } from "./model.js";
import { hasSecretInQuery, isPlaceholder } from "./secrets.js";

/** How an endpoint is spoken to. */
export type Binding = Pick<Endpoint, "protocol" | "transport">;

export const VARIABLE = /\$?\{\{?[^{}]*\}\}?|<[^<>]*>/g;
const NOTHING_BUT_PLACEHOLDER = /^(\$?\{+[^{}]*\}+|<[^<>]*>|\$\w+|[A-Z]+(_[A-Z0-9]+)+|TODO|TBD)$/;
const ORIGIN = /^[a-z][a-z0-9+.-]*:\/\/[^/?#]*/i;
const HOST_AND_PORT = /^(\[[\da-f:.]+\]|[\w.-]+)(:\d+)?$|^[\da-f:]+$/i;
const LOCAL_SCHEME = /^(javascript|vbscript|data|file|blob):/i;

export const isHttpUrl = (url: string): boolean => /^https?:\/\/[^/]/i.test(url);

export const hasVariables = (url: string): boolean => url.search(VARIABLE) >= 0;

/** Scheme and authority as written. Unlike `URL`, it copes with variables. */
export const originOf = (url: string): string | undefined => ORIGIN.exec(url)?.[0];

/** The address, or "" if there is none or only a placeholder for one. */
export function readAddress(fields: Fields, key: string, binding: Binding): string {
  const url = fields.text(key);
  if (url === undefined) return "";
  if (NOTHING_BUT_PLACEHOLDER.test(url)) return fields.deviation(key, messages.placeholder) ?? "";
  const fault = faultInAddress(url, binding);
  if (fault) return fields.error(key, fault) ?? "";
  // Only MCP and ACPs have variables in addresses.
  if (binding.protocol !== "mcp" && binding.protocol !== "acps" && hasVariables(url)) {
    fields.advice(key, messages.placeholder);
  }
  return withLowerCaseScheme(url);
}

export function faultInAddress(url: string, binding: Binding): Message | undefined {
  const filled = url.replace(VARIABLE, "1");
  if (hasUserInfo(url) || hasSecretInQuery(url)) return messages.userInfo;
  const isUrl = ORIGIN.test(filled) && !/[\s\\\p{Cc}]/u.test(filled) && parses(url);
  if (runsOnHttp(binding)) return isUrl && isHttpUrl(url) ? undefined : messages.httpAddress;
  return (isUrl || HOST_AND_PORT.test(filled)) && !LOCAL_SCHEME.test(url) ? undefined : messages.address;
}

export function withLowerCaseScheme(url: string): string {
  return /^[a-z]+:/.test(url) ? url : url.replace(/^[a-z]+(?=:\/\/)/i, (scheme) => scheme.toLowerCase());
}

function hasUserInfo(url: string): boolean {
  const origin = originOf(url) ?? "";
  const userInfo = origin.slice(origin.indexOf("//") + 2, Math.max(0, origin.lastIndexOf("@")));
  return userInfo !== "" && !isPlaceholder(userInfo.slice(userInfo.indexOf(":") + 1));
}

/** A variable may stand for a port or for part of a host name, and no one value fits both. */
function parses(url: string): boolean {
  return URL.canParse(url.replace(VARIABLE, (_, at: number) => (url[at - 1] === ":" ? "1" : "a")));
}

function runsOnHttp({ protocol, transport = "JSONRPC" }: Binding): boolean {
  if (protocol === "a2a") return transport === "JSONRPC" || transport === "HTTP+JSON";
  return protocol === "http" || protocol === "mcp";
}
