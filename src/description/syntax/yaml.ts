import { createRequire } from "node:module";
import type { Document, YAMLError } from "yaml";
import type { Limits } from "../../limits.js";
import { overLimit, Unreadable } from "../findings.js";
import { messages } from "../messages.js";
import { blameWidePunctuation, lineAt, type Parsed } from "./parsed.js";

// Loaded on first use: most processes only ever see JSON.
const require = createRequire(import.meta.url);
const library = (): typeof import("yaml") => require("yaml");

const MOST_ALIASES = 1000;

const options = {
  schema: "core",
  merge: true,
  resolveKnownTags: false,
  // The library's messages would quote the text, and its search for equal keys is quadratic.
  prettyErrors: false,
  uniqueKeys: false,
  logLevel: "silent",
} as const;

export function parseYaml(text: string, limits: Limits): Parsed {
  const document = onlyDocument(text, limits);
  const hasAliases = checkNodes(document, text);
  const value = hasAliases ? expandAliases(document, limits) : document.toJS();
  return { syntax: "yaml", value, spelled: () => withSpellings(document) };
}

function onlyDocument(text: string, limits: Limits): Document {
  const { isScalar, parseAllDocuments } = library();
  refuseDeepNesting(text, limits);
  const documents = parseAllDocuments(text, options);
  const [fault] = documents.flatMap(({ errors }) => errors);
  if (fault) throw explain(fault, text);
  // A closing `---` starts a document that holds nothing.
  const [first, second] = documents.filter(({ contents }) => !isScalar(contents) || contents.value !== null);
  if (!first) throw new Unreadable(messages.empty);
  if (second) throw new Unreadable(messages.severalDocuments, lineAt(text, second.range[0]));
  return first;
}

/** Building the tree recurses, so the depth is watched while the text is still being parsed. */
function refuseDeepNesting(text: string, limits: Limits): void {
  const { Lexer, Parser } = library();
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    Array.from(parser.next(lexeme));
    // The stack also holds the document and the current scalar.
    if (parser.stack.length > limits.documentDepth + 2) throw overLimit(limits, "documentDepth");
  }
}

function explain({ code, pos: [offset] }: YAMLError, text: string): Unreadable {
  const line = lineAt(text, offset);
  if (code === "TAB_AS_INDENT") return new Unreadable(messages.tabIndent, line);
  const beforeValue = text.split("\n")[line - 1]?.split(": ")[0] ?? "";
  const reason = code.toLowerCase().replaceAll("_", " ");
  return new Unreadable(blameWidePunctuation(beforeValue) ?? messages.badYaml(reason), line);
}

/** Makes every key text, refuses repeated keys and loose aliases, and says whether any alias is used. */
function checkNodes(document: Document, text: string): boolean {
  const { isAlias, isMap, isScalar, visit } = library();
  const anchors = new Set<string>();
  let aliases = 0;
  visit(document, {
    Node(_, node) {
      const lineOf = ({ range } = node) => lineAt(text, range?.[0] ?? 0);
      if (isAlias(node)) {
        if (!anchors.has(node.source)) throw new Unreadable(messages.unknownAlias, lineOf());
        if (++aliases > MOST_ALIASES) throw new Unreadable(messages.aliasBomb, lineOf());
      } else if (node.anchor) anchors.add(node.anchor);
      if (!isMap(node)) return;
      const keys = new Set<unknown>();
      for (const { key } of node.items) {
        if (!isScalar(key)) throw new Unreadable(messages.badYaml("a key must be text"), lineOf());
        if (typeof key.value !== "symbol") key.value = key.source;
        if (keys.has(key.value)) throw new Unreadable(messages.duplicateKey, lineOf(key));
        keys.add(key.value);
      }
    },
  });
  return aliases > 0;
}

/** A copy for each alias, as long as the whole stays within the size of a document. */
function expandAliases(document: Document, limits: Limits): unknown {
  let size = 0;
  const weigh = (key: string, value: unknown) => {
    size += key.length + (typeof value === "string" ? value.length : 1);
    if (size > limits.documentBytes) throw new RangeError();
    return value;
  };
  try {
    return JSON.parse(JSON.stringify(document.toJS({ maxAliasCount: MOST_ALIASES }), weigh));
  } catch (error) {
    // Too many, too large and circular each have a class of their own; a plain Error is a bad merge.
    const isBadMerge = (error as Error).name === "Error";
    throw new Unreadable(isBadMerge ? messages.badYaml("<< needs a mapping") : messages.aliasBomb);
  }
}

function withSpellings(document: Document): unknown {
  library().visit(document, {
    Scalar(_, node) {
      if (typeof node.value === "number" || typeof node.value === "boolean") node.value = node.source;
    },
  });
  return document.toJS({ maxAliasCount: MOST_ALIASES });
}
