import { type Command, Option } from "commander";
import { DEFAULT_MODEL } from "../embedding/releases.js";
import type { ModelOptions } from "../server/model.js";
import { webAddress } from "./arguments.js";

export interface ModelFlags {
  model?: string;
  embeddingsUrl?: string;
}

export const modelOptions = (): Option[] => [
  new Option("--model <name|dir|none>", `the embedding model (default: ${DEFAULT_MODEL})`).env(
    "HUANGYE_MODEL",
  ),
  new Option(
    "--embeddings-url <url>",
    "use --model at this OpenAI-compatible API, with the key in HUANGYE_EMBEDDINGS_KEY",
  )
    .env("HUANGYE_EMBEDDINGS_URL")
    .argParser(webAddress),
];

export function modelFrom({ model, embeddingsUrl: url }: ModelFlags, command: Command): ModelOptions {
  if (url && !model)
    command.error("error: --embeddings-url needs --model, with the name that the API knows.");
  return {
    model: model?.toLowerCase() === "none" ? "none" : model || undefined,
    embeddings: url ? { url, key: process.env.HUANGYE_EMBEDDINGS_KEY?.trim() } : undefined,
  };
}
