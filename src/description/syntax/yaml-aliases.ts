import type { Node } from "yaml";
import type { Limits } from "../../limits.js";
import { Unreadable } from "../findings.js";
import { type Message, messages } from "../messages.js";
import { lineAt } from "./parsed.js";

// The library searches all of them for each alias.
const MOST_ANCHORS_AND_ALIASES = 1000;

/**
 * Keeps a YAML text within the size of a document once its aliases are written out, before any is expanded.
 * The library's own guard counts uses, and so lets a large anchor be merged many times.
 */
export class AliasBudget {
  readonly #text: string;
  readonly #anchors = new Map<string, Node>();
  readonly #aliases: { offset: number; size: number }[] = [];
  #room: number;
  #count = 0;

  constructor(text: string, limits: Limits) {
    this.#text = text;
    this.#room = limits.documentBytes - text.length;
  }

  get used(): boolean {
    return this.#aliases.length > 0;
  }

  addAnchor(name: string, node: Node): void {
    this.#anchors.set(name, node);
    this.#count++;
  }

  /** Anchors and aliases must be added in the order of the text. */
  addAlias(name: string, node: Node): void {
    const offset = node.range?.[0] ?? 0;
    const refusal = (message: Message) => new Unreadable(message, lineAt(this.#text, offset));
    const range = this.#anchors.get(name)?.range;
    if (!range) throw refusal(messages.unknownAlias);

    const [start, end] = range;
    const inner = this.#aliases.filter((alias) => alias.offset >= start && alias.offset < end);
    const size = inner.reduce((sum, alias) => sum + alias.size, end - start);
    this.#aliases.push({ offset, size });
    this.#room -= size;
    const isCircular = offset < end;
    if (isCircular || this.#room < 0 || ++this.#count > MOST_ANCHORS_AND_ALIASES)
      throw refusal(messages.aliasBomb);
  }
}
