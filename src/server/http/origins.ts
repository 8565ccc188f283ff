import { HuangyeError } from "../../errors.js";

export interface OriginOptions {
  host: string;
  url?: string;
  cors?: string[];
}

const LOOPBACK = /^(localhost|127(\.\d{1,3}){3}|\[?::1\]?)(:\d+)?$/i;

export function isLoopback(host: string): boolean {
  return LOOPBACK.test(host);
}

/** How far a request's web page, if it has one, is trusted. */
export type PageTrust = "own" | "listed" | "wildcard";

/** Keeps other sites' pages out, also when they point a name of their own at this machine. */
export function originPolicy({
  host,
  url,
  cors = [],
}: OriginOptions): (host?: string, origin?: string) => PageTrust {
  const publicUrl = url === undefined ? undefined : new URL(url);
  const listed = new Set(cors.map((origin) => (origin === "*" ? origin : new URL(origin).origin)));
  const checksHost = isLoopback(host);

  return (requestHost = "", origin) => {
    if (checksHost && !isLoopback(requestHost) && requestHost.toLowerCase() !== publicUrl?.host) {
      throw new HuangyeError(
        "forbidden",
        "This host name is not the registry's. To use it, start with --url.",
      );
    }
    if (origin === undefined || origin === publicUrl?.origin || URL.parse(origin)?.host === requestHost)
      return "own";
    if (origin !== "*" && listed.has(origin)) return "listed";
    if (listed.has("*")) return "wildcard";
    throw new HuangyeError(
      "forbidden",
      "Pages of this origin may not call the registry. To allow it, start with --cors.",
    );
  };
}
