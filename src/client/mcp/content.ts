import { isDeepStrictEqual } from "node:util";
import type { CallToolResult, ContentBlock } from "@modelcontextprotocol/client";
import { compact } from "../../description/json-value.js";
import { type Part, parseJson } from "../calling/parts.js";

export function partsOfResult({ content = [], structuredContent: data }: CallToolResult): Part[] {
  const parts = content.map(partOf);
  if (data === undefined) return parts;
  // For older hosts, a server repeats its structured result as text.
  const isRepeat = (part: Part) => "text" in part && isDeepStrictEqual(parseJson(part.text), data);
  return [...parts.filter((part) => !isRepeat(part)), { data }];
}

function partOf(block: ContentBlock): Part {
  switch (block.type) {
    case "text":
      return { text: block.text };
    case "image":
    case "audio":
      return { base64: block.data, mediaType: block.mimeType };
    case "resource_link":
      return compact({ url: block.uri, mediaType: block.mimeType, filename: block.name });
    case "resource": {
      const { resource } = block;
      const content = "text" in resource ? { text: resource.text } : { base64: resource.blob };
      return compact({ ...content, mediaType: resource.mimeType });
    }
  }
}
