import { hasVariables, isHttpUrl } from "../../description/address.js";
import type { Description, Endpoint } from "../../description/model.js";
import { HuangyeError } from "../../errors.js";
import type { Check } from "../agent.js";

const isWeb = ({ url }: Endpoint): boolean => isHttpUrl(url);
const isDialable = ({ url }: Endpoint): boolean => !hasVariables(url) && Boolean(parseAddress(url)?.hostname);

/** gRPC addresses are often a bare `host:port`. */
function parseAddress(address: string): URL | null {
  return URL.parse(address.includes("://") ? address : `tcp://${address}`);
}

/**
 * The check that is asked for or, if none is, the one that the document declares. The request is a kind,
 * `none`, `auto` for the kind that suits the agent's protocol, or a path for an HTTP check.
 */
export function checkFor({ endpoints }: Description, request?: string): Check | undefined {
  if (request === "none") return undefined;
  const dialable = endpoints.filter(isDialable);
  const web = dialable.filter(isWeb);
  const declaring = web.find(({ healthCheck }) => healthCheck);
  const declared = declaring && httpCheck(declaring, declaring.healthCheck as string);
  if (request === undefined) return declared;

  const handshake = (kind: "a2a" | "mcp"): Check | undefined => {
    const endpoint = web.find(({ protocol }) => protocol === kind);
    return endpoint && { kind, url: endpoint.url };
  };
  const check = request.startsWith("/")
    ? web[0] && httpCheck(web[0], request)
    : {
        auto: () => declared ?? handshake("a2a") ?? handshake("mcp") ?? tcpCheck(dialable),
        http: () => declared ?? (web[0] && { kind: "http" as const, url: web[0].url }),
        a2a: () => handshake("a2a"),
        mcp: () => handshake("mcp"),
        tcp: () => tcpCheck(dialable),
      }[request as "auto" | Check["kind"]]();
  if (check || request === "auto") return check;
  throw new HuangyeError("invalid_request", `The agent has no address that the check ${request} can use.`);
}

/** Whatever the path says, the check stays on the endpoint's own origin. */
function httpCheck({ url }: Endpoint, path: string): Check {
  const { pathname, search } = URL.parse(path, url.replace(/\/?(\?.*)?$/, "/")) ?? new URL(url);
  return { kind: "http", url: new URL(url).origin + pathname + search };
}

function tcpCheck(endpoints: Endpoint[]): Check | undefined {
  for (const endpoint of endpoints) {
    const { hostname, port, protocol } = parseAddress(endpoint.url) as URL;
    const number = port || { "http:": "80", "https:": "443" }[protocol];
    if (number) return { kind: "tcp", url: `tcp://${hostname}:${number}` };
  }
  return undefined;
}
