import type { Findings } from "./findings.js";
import { isObject } from "./json-value.js";
import { messages } from "./messages.js";
import type { JsonObject } from "./model.js";

const AUTHENTICATION_KEYS = new Set(["authentication", "auth", "securitySchemes", "security_schemes"]);
const SECRET_NAME = /(secret|pass(word|wd|phrase)|pwd|token|key|credential|authorization|密钥|密码|令牌)s?$/i;

const SCHEME_WORD = /^(bearer|basic|token)\s+/i;
const STAND_INS = [
  /\{[^{}]*\}|<[^<>]*>|^\$[A-Za-z_]+$|^%\w+%$|^[A-Z]+(_[A-Z]+\d?)+$/,
  /your|example|placeholder|change.?me|replace|redacted|xxx|\*\*\*|\.\.\.|…/i,
  /^(none|null|n\/a|todo|required|optional|header|query|cookie|bearer|basic|jwt|oauth2?|user(name)?)$/i,
  // The name of a secret, or of the place where it is kept.
  /^(x-[a-z-]+|authorization|(api|access)?[-_]?(key|token)|secret|pass(word)?)$/i,
  /^(env|vault|secret|file|https?):|^[.~]?\/[\w.-]+\//i,
];
const PROSE = /\s|\p{Script=Han}/u;
/** Shapes that are a secret even in the middle of a sentence. */
const EVIDENT_SECRET = /\b(?:Bearer |sk-|gh[pos]_)(?=[\w.+/=-]{0,64}\d)[\w.+/=-]{20,}|PRIVATE KEY-----/;
const URL_PASSWORD = /^[a-z][a-z0-9+.-]*:\/\/[^/?#:\s]*:([^/?#\s]+)@/i;

export function isPlaceholder(text: string): boolean {
  return STAND_INS.some((pattern) => pattern.test(text));
}

/** For a value in a place meant for a secret: anything but a placeholder or prose. */
function isLiteral(value: unknown): boolean {
  if (typeof value !== "string") return typeof value === "number";
  const text = value.trim().replace(SCHEME_WORD, "");
  return isEvident(value) || (text !== "" && !PROSE.test(text) && !isPlaceholder(text));
}

function isEvident(text: string): boolean {
  const [match] = EVIDENT_SECRET.exec(text) ?? [];
  return match !== undefined && !isPlaceholder(match);
}

export function hasSecretInQuery(url: string): boolean {
  const start = url.indexOf("?");
  if (start < 0) return false;
  const parameters = [...new URLSearchParams(url.slice(start))];
  // A short value is more likely a switch or a tenant than a key.
  return parameters.some(([name, value]) => SECRET_NAME.test(name) && value.length >= 12 && isLiteral(value));
}

/** Looks through the whole document, unknown fields too, because all of it is stored and served. */
export function findSecrets(document: JsonObject, findings: Findings): void {
  const path: (string | number)[] = [];

  function visit(value: unknown, name: string, inAuthentication: boolean): void {
    if (Array.isArray(value)) {
      for (let at = 0; at < value.length; at++) {
        path.push(at);
        visit(value[at], name, inAuthentication);
        path.pop();
      }
    } else if (isObject(value)) {
      const isSecretEntry = declaresSecret(value, name);
      for (const key in value) {
        path.push(key);
        if (isSecretEntry && (key === "value" || key === "default") && isLiteral(value[key])) report();
        // The keys of `scopes` are the publisher's own words.
        else visit(value[key], key, (inAuthentication && key !== "scopes") || AUTHENTICATION_KEYS.has(key));
        path.pop();
      }
    } else if (hasUrlPassword(value) || (inAuthentication && isCredential(name, value))) report();
  }

  function report(): void {
    findings.error([...path], messages.secret);
  }

  visit(document, "", false);
}

function declaresSecret(entry: JsonObject, listName: string): boolean {
  if (entry.isSecret || entry.is_secret) return true;
  return listName === "headers" && typeof entry.name === "string" && SECRET_NAME.test(entry.name);
}

function isCredential(name: string, value: unknown): boolean {
  if (name === "value" || name === "template" || SECRET_NAME.test(name)) return isLiteral(value);
  return typeof value === "string" && isEvident(value);
}

function hasUrlPassword(value: unknown): boolean {
  const password = typeof value === "string" && value.includes("@") && URL_PASSWORD.exec(value)?.[1];
  return Boolean(password && !isPlaceholder(password));
}
