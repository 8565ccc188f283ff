import { createRequire } from "node:module";
import type { Composer, CST, Document, Node, YAMLError } from "yaml";
import type { Limits } from "../../limits.js";
import { overLimit, Unreadable } from "../findings.js";
import { messages } from "../messages.js";
import { blameWidePunctuation, lineAt, type Parsed } from "./parsed.js";
import { AliasBudget } from "./yaml-aliases.js";

// Loaded on first use: most processes only ever see JSON.
const require = createRequire(import.meta.url);
const library = (): typeof import("yaml") => require("yaml");

// A token costs the library about a kilobyte, so the limit on bytes alone does not bound memory.
const BYTES_PER_TOKEN = 4;
const FEWEST_TOKENS_ALLOWED = 100_000;

const options = {
  schema: "core",
  merge: true,
  resolveKnownTags: false,
  // The library's search for equal keys is quadratic.
  uniqueKeys: false,
  logLevel: "silent",
} as const;

export function parseYaml(text: string, limits: Limits): Parsed {
  const document = onlyDocument(text, limits);
  const aliases = new AliasBudget(text, limits);
  checkNodes(document, text, aliases);
  const value = aliases.used ? expandAliases(document) : document.toJS();
  return { syntax: "yaml", value, spelled: () => withSpellings(document) };
}

function onlyDocument(text: string, limits: Limits): Document {
  const { isScalar } = library();
  let found: Document | undefined;
  for (const document of impatientComposer(text).compose(boundedTokens(text, limits))) {
    const { errors, contents, range } = document;
    if (errors[0]) throw explain(errors[0], text);
    // A closing `---` starts a document that holds nothing.
    if (isScalar(contents) && contents.value === null) continue;
    if (found) throw new Unreadable(messages.severalDocuments, lineAt(text, range[0]));
    found = document;
  }
  if (!found) throw new Unreadable(messages.empty);
  return found;
}

type FaultPlace = number | number[] | { offset: number };

/** The library makes an Error of every fault, which takes seconds for a text that is full of them. */
function impatientComposer(text: string): Composer {
  let first: Unreadable | undefined;
  function onError(place: FaultPlace, code: YAMLError["code"], _message: string, isWarning?: boolean): void {
    if (isWarning) return;
    const [offset = 0] = typeof place === "number" || Array.isArray(place) ? [place].flat() : [place.offset];
    // The library catches what is thrown inside a collection, and reports it as another fault.
    first ??= explain({ code, pos: [offset, 0] }, text);
    throw first;
  }
  return Object.assign(new (library().Composer)(options), { onError });
}

/** Parses step by step, to stop at the first sign of a text that is too deep, too dense or broken. */
function* boundedTokens(text: string, limits: Limits): Generator<CST.Token> {
  const { Lexer, Parser } = library();
  const parser = new Parser();
  let allowance = Math.max(FEWEST_TOKENS_ALLOWED, limits.documentBytes / BYTES_PER_TOKEN);
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      if (token.type === "error") throw explain({ code: "UNEXPECTED_TOKEN", pos: [token.offset, 0] }, text);
      yield token;
    }
    // The stack also holds the document and the current scalar.
    if (parser.stack.length > limits.documentDepth + 2) throw overLimit(limits, "documentDepth");
    if (--allowance < 0) throw new Unreadable(messages.denseYaml, undefined, "limit_exceeded");
  }
  yield* parser.end();
}

/** The library's own messages may quote the text, secrets and all. */
function explain({ code, pos: [offset] }: Pick<YAMLError, "code" | "pos">, text: string): Unreadable {
  const line = lineAt(text, offset);
  if (code === "TAB_AS_INDENT") return new Unreadable(messages.tabIndent, line);
  const beforeValue = text.split("\n")[line - 1]?.split(": ")[0] ?? "";
  const reason = code.toLowerCase().replaceAll("_", " ");
  return new Unreadable(blameWidePunctuation(beforeValue) ?? messages.badYaml(reason), line);
}

/** Makes every key text, and refuses repeated keys and aliases beyond the budget. */
function checkNodes(document: Document, text: string, aliases: AliasBudget): void {
  const { isAlias, isMap, isScalar, visit } = library();
  const lineOf = ({ range }: Node) => lineAt(text, range?.[0] ?? 0);
  visit(document, {
    Node(_, node) {
      if (isAlias(node)) aliases.addAlias(node.source, node);
      else if (node.anchor) aliases.addAnchor(node.anchor, node);
      if (!isMap(node)) return;
      const keys = new Set<unknown>();
      for (const { key } of node.items) {
        if (!isScalar(key)) throw new Unreadable(messages.badYaml("a key must be text"), lineOf(node));
        // The merge key `<<` is a symbol.
        if (typeof key.value !== "symbol") key.value = key.source;
        if (keys.has(key.value)) throw new Unreadable(messages.duplicateKey, lineOf(key));
        keys.add(key.value);
      }
    },
  });
}

/** Through JSON, so that each alias is a copy. */
function expandAliases(document: Document): unknown {
  try {
    return JSON.parse(JSON.stringify(document.toJS({ maxAliasCount: -1 })));
  } catch (error) {
    throw new Unreadable(
      error instanceof RangeError ? messages.aliasBomb : messages.badYaml("<< needs a mapping"),
    );
  }
}

function withSpellings(document: Document): unknown {
  library().visit(document, {
    Scalar(_, node) {
      if (typeof node.value === "number" || typeof node.value === "boolean") node.value = node.source;
    },
  });
  return document.toJS({ maxAliasCount: -1 });
}
