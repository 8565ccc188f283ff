import { isMap, isNode, isScalar, isSeq, LineCounter, type Node, parseDocument } from "yaml";
import type { Path } from "../findings.js";

/** Finds fields in JSON or YAML text. A missing field is on the line of the nearest one that holds it. */
export function lineFinder(text: string): (path: Path) => number {
  const lineCounter = new LineCounter();
  const { contents } = parseDocument(text.replace(/\r\n?/g, "\n"), { lineCounter, uniqueKeys: false });
  return (path) => {
    let holder: unknown = contents;
    let offset = contents?.range[0] ?? 0;
    for (const key of path) {
      const { start, value } = entryOf(holder, key);
      offset = start?.range?.[0] ?? offset;
      holder = value;
    }
    return Math.max(1, lineCounter.linePos(offset).line);
  };
}

function entryOf(holder: unknown, key: string | number): { start?: Node; value?: unknown } {
  if (isMap<Node>(holder)) {
    const pair = holder.items.find((item) => isScalar(item.key) && item.key.source === key);
    return { start: pair?.key, value: pair?.value };
  }
  const item = isSeq(holder) ? holder.items[Number(key)] : undefined;
  return isNode(item) ? { start: item, value: item } : {};
}
