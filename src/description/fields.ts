import type { Limits } from "../limits.js";
import { resemblesDiscoverable } from "./discoverable.js";
import { type Findings, type Path, Unreadable } from "./findings.js";
import { isEmpty, isObject } from "./json-value.js";
import { type Message, messages } from "./messages.js";
import type { JsonObject } from "./model.js";

/** What all the objects of one document share. */
export interface ReadingContext {
  findings: Findings;
  limits: Limits;
  /** In YAML an unquoted `2024` or `true` is ordinary text wherever text is expected. */
  scalarsAreText: boolean;
  spellingAt(path: Path): string;
  /** How many objects have been looked into. */
  entries: number;
}

// An empty entry is three bytes of text, but costs as much to read as a real one.
const BYTES_PER_ENTRY = 32;
const FEWEST_ENTRIES_ALLOWED = 10_000;

const toCamelCase = (key: string) => key.replace(/(?<=[a-z])_([a-z])/g, (_, first) => first.toUpperCase());

/**
 * Typed access to one object of a document. A wrong value is reported and read as absent, so that one pass
 * finds every problem. Null and blank text are absent, and a key may be in snake_case.
 */
export class Fields {
  readonly raw: JsonObject;
  readonly path: Path;
  readonly context: ReadingContext;
  readonly #asked: string[] = [];
  readonly #children: Fields[] = [];
  #snakeKeys: Map<string, string> | undefined;
  #isOpen = false;

  constructor(raw: JsonObject, path: Path, context: ReadingContext) {
    this.raw = raw;
    this.path = path;
    this.context = context;
    for (const key in raw) {
      if (!key.includes("_")) continue;
      this.#snakeKeys ??= new Map();
      this.#snakeKeys.set(toCamelCase(key), key);
    }
  }

  error(key: string, message: Message): undefined {
    this.context.findings.error(this.#pathTo(key), message);
  }

  deviation(key: string, message: Message): undefined {
    this.context.findings.deviation(this.#pathTo(key), message);
  }

  advice(key: string, message: Message): undefined {
    this.context.findings.advice(this.#pathTo(key), message);
  }

  /** The value as it is, without counting as read. */
  peek(key: string): unknown {
    return this.raw[this.#written(key)] ?? undefined;
  }

  has(key: string): boolean {
    const value = this.peek(key);
    return value !== undefined && (typeof value !== "string" || value.trim() !== "");
  }

  /** Notes each of these keys that the format requires and the object lacks. */
  expect(...keys: string[]): void {
    for (const key of keys) if (!this.has(key)) this.deviation(key, messages.required);
  }

  /** As `expect`, where the format also forbids an empty list. */
  expectFilled(...keys: string[]): void {
    for (const key of keys)
      if (!this.has(key) || isEmpty(this.peek(key))) this.deviation(key, messages.required);
  }

  /** Keys that the format has and the record does not need. */
  skip(...keys: string[]): void {
    for (const key of keys) this.#take(key);
  }

  /** The key to read: `current`, or an older name for it that the object uses instead. */
  either(current: string, ...older: string[]): string {
    const used = this.has(current) ? undefined : older.find((key) => this.has(key));
    if (used) this.deviation(used, messages.spelling(current));
    return used ?? current;
  }

  text(key: string): string | undefined {
    const value = this.#take(key);
    if (typeof value === "string") return value.trim() || undefined;
    return value === undefined ? undefined : this.#asText(value, this.#pathTo(key));
  }

  requiredText(key: string): string {
    return this.text(key) ?? this.error(key, messages.required) ?? "";
  }

  /** Text that often looks like a number or a boolean, as versions, ids and labels do. */
  code(key: string): string | undefined {
    const type = typeof this.peek(key);
    if (this.context.scalarsAreText || (type !== "number" && type !== "boolean")) return this.text(key);
    this.skip(key);
    this.deviation(key, messages.unquoted);
    return this.context.spellingAt(this.#pathTo(key));
  }

  /** A page or a picture. People will click it, so no other scheme is kept. */
  link(key: string): string | undefined {
    const text = this.text(key);
    if (text === undefined || /^(https?:\/\/\S|data:image\/)/i.test(text)) return text;
    return this.deviation(key, messages.notLink);
  }

  oneOf<Word extends string>(key: string, words: readonly Word[]): Word | undefined {
    const text = this.text(key)?.toLowerCase();
    if (text === undefined) return undefined;
    return words.find((word) => word.toLowerCase() === text) ?? this.error(key, messages.notOneOf(words));
  }

  flag(key: string): boolean | undefined {
    const value = this.#take(key);
    return value === undefined || typeof value === "boolean" ? value : this.error(key, messages.notFlag);
  }

  seconds(key: string): number | undefined {
    const value = this.#take(key);
    if (value === undefined || (typeof value === "number" && value > 0)) return value;
    return this.error(key, messages.notSeconds);
  }

  list(key: string): unknown[] {
    const value = this.#take(key);
    if (Array.isArray(value)) return value;
    if (value !== undefined) this.error(key, messages.notList);
    return [];
  }

  texts(key: string): string[] {
    if (typeof this.peek(key) === "string") {
      const only = this.text(key);
      if (only) this.deviation(key, messages.notList);
      return only ? [only] : [];
    }
    const texts: string[] = [];
    for (const [at, item] of this.list(key).entries()) {
      const text = typeof item === "string" ? item.trim() : this.#asText(item, [...this.#pathTo(key), at]);
      if (text) texts.push(text);
    }
    return texts;
  }

  /** An object that is kept whole and not looked into. */
  json(key: string): JsonObject | undefined {
    const value = this.#take(key);
    return value === undefined || isObject(value) ? value : this.error(key, messages.notObject);
  }

  child(key: string): Fields | undefined {
    const value = this.json(key);
    return value && this.#adopt(value, this.#pathTo(key));
  }

  /** A child that reads as empty if it is absent. */
  section(key: string): Fields {
    return this.child(key) ?? new Fields({}, this.#pathTo(key), this.context);
  }

  children(key: string): Fields[] {
    const children: Fields[] = [];
    for (const [at, item] of this.list(key).entries()) {
      const path = [...this.#pathTo(key), at];
      if (isObject(item)) children.push(this.#adopt(item, path));
      else this.context.findings.error(path, messages.notObject);
    }
    return children;
  }

  /** The keys of a map, which the publisher chose. */
  names(): string[] {
    this.#isOpen = true;
    return Object.keys(this.raw);
  }

  /** What has not been read, for an object that may hold any key. */
  rest(): JsonObject {
    const rest: JsonObject = {};
    for (const key of this.#unread()) {
      if (resemblesDiscoverable(key)) this.error(key, messages.strayDiscoverable);
      rest[key] = this.raw[key];
    }
    this.#isOpen = true;
    return rest;
  }

  /** Reports the keys, here and below, that nothing has read. */
  reportUnread(): void {
    for (const key of this.#isOpen ? [] : this.#unread()) {
      if (resemblesDiscoverable(key)) this.error(key, messages.strayDiscoverable);
      else this.deviation(key, messages.unknownField);
    }
    for (const child of this.#children) child.reportUnread();
  }

  #unread(): string[] {
    return Object.keys(this.raw).filter((key) => !this.#asked.includes(key));
  }

  #written(key: string): string {
    return this.#snakeKeys && !Object.hasOwn(this.raw, key) ? (this.#snakeKeys.get(key) ?? key) : key;
  }

  #pathTo(key: string): Path {
    return [...this.path, this.#written(key)];
  }

  #take(key: string): unknown {
    const written = this.#written(key);
    if (written !== key) this.deviation(key, messages.spelling(key));
    this.#asked.push(written);
    return this.raw[written] ?? undefined;
  }

  #asText(value: unknown, path: Path): string | undefined {
    if (this.context.scalarsAreText && typeof value !== "object") return this.context.spellingAt(path);
    this.context.findings.error(path, messages.notText);
    return undefined;
  }

  #adopt(raw: JsonObject, path: Path): Fields {
    const most = Math.max(
      FEWEST_ENTRIES_ALLOWED,
      Math.floor(this.context.limits.documentBytes / BYTES_PER_ENTRY),
    );
    if (++this.context.entries > most)
      throw new Unreadable(messages.manyEntries(most), undefined, "limit_exceeded");
    const child = new Fields(raw, path, this.context);
    this.#children.push(child);
    return child;
  }
}
