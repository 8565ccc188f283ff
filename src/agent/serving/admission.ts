import { hash, timingSafeEqual } from "node:crypto";
import { hasVariables, VARIABLE } from "../../description/address.js";
import type { Authentication, Description } from "../../description/model.js";
import { HuangyeError } from "../../errors.js";

/** Whether a request may call a capability. */
export type Authorize = (request: Request, capability: string) => boolean | Promise<boolean>;

export interface AdmissionOptions {
  /** What callers must present for the declared `apiKey`, `bearer` or `basic` (as `user:password`). */
  secret?: string | readonly string[];
  /** Decides in place of `secret`, for any scheme. */
  authorize?: Authorize;
}

const SCHEMES_WITH_A_SECRET = ["apiKey", "bearer", "basic"];

/** Refuses to start an agent that would serve callers whom its document says it turns away. */
export function admissionFor(description: Description, { secret, authorize }: AdmissionOptions): Authorize {
  if (authorize) return authorize;
  const { authentication = { scheme: "none" }, skills } = description;
  const { scheme, optional } = authentication;
  const secrets = [secret ?? []].flat().filter(Boolean);
  const restricted = skills.find(({ allowedCallers }) => allowedCallers);
  if (restricted) throw unguarded(`${restricted.skillId} has allowedCallers: give an authorize function.`);
  if (secrets.length === 0 && (scheme === "none" || optional)) return () => true;
  if (scheme === "none") throw unguarded("There is a secret, but the document declares no authentication.");
  if (!SCHEMES_WITH_A_SECRET.includes(scheme)) {
    throw unguarded(`The document declares ${scheme}: give an authorize function.`);
  }
  if (secrets.length === 0) {
    throw unguarded(`The document declares ${scheme}: give a secret or an authorize function.`);
  }

  const accepted = secrets.map((each) => digestOf(expectedFor(authentication, each)));
  return (request) => {
    const presented = presentedIn(request, authentication);
    if (!presented) return optional === true;
    return accepted.some((digest) => timingSafeEqual(digest, digestOf(presented)));
  };
}

const unguarded = (message: string) => new HuangyeError("invalid_request", message);
const digestOf = (text: string) => hash("sha256", text, "buffer");

function expectedFor({ scheme, template = "" }: Authentication, secret: string): string {
  const token = scheme === "basic" ? Buffer.from(secret).toString("base64") : secret;
  const filled = hasVariables(template) ? template.replace(VARIABLE, () => token) : token;
  if (scheme === "apiKey") return filled;
  return withPlainScheme(filled === token ? `${scheme} ${token}` : filled);
}

/** The first word of an Authorization header ignores case. */
function withPlainScheme(header: string): string {
  return header.replace(/^\S+(?= )/, (word) => word.toLowerCase());
}

function presentedIn({ url, headers }: Request, authentication: Authentication): string | null | undefined {
  const { scheme, in: place = "header", name = "X-API-Key" } = authentication;
  if (scheme !== "apiKey") return withPlainScheme(headers.get("authorization") ?? "");
  if (place === "header") return headers.get(name);
  if (place === "query") return new URL(url).searchParams.get(name);
  const cookies = headers.get("cookie")?.split(/;\s*/);
  return cookies?.find((cookie) => cookie.startsWith(`${name}=`))?.slice(name.length + 1);
}
