import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Tokenizer } from "@huggingface/tokenizers";
import ort from "onnxruntime-node";
import { architectures, MAX_TOKENS } from "./architectures.js";
import { type Config, Layers } from "./layers.js";
import { Graph } from "./onnx-graph.js";
import { Weights } from "./safetensors.js";

/** No token is this long, so the rest of a text would be cut anyway. */
const MAX_CHARACTERS = MAX_TOKENS * 16;

/** Runs a model from a folder in the Sentence Transformers layout. It blocks, so it has a process of its own. */
export async function loadEncoder(
  folder: string,
  threads: number,
): Promise<(text: string) => Promise<Float32Array>> {
  const readJson = (file: string) => JSON.parse(readFileSync(join(folder, file), "utf8"));
  const config: Config = readJson("config.json");
  const architecture = architectures[config.model_type];
  if (!architecture)
    throw new Error(`its type is ${config.model_type}, not ${Object.keys(architectures).join(" or ")}`);

  const [graph, weights] = [new Graph(), new Weights(join(folder, "model.safetensors"))];
  const states = architecture.build(new Layers(graph, weights, config), graph.input("tokens"));
  const pooled = readJson("1_Pooling/config.json").pooling_mode_cls_token
    ? graph.apply("Gather", [states, graph.integers(0)])
    : graph.apply("ReduceMean", [states], { axes: [0] });
  const session = await ort.InferenceSession.create(graph.toModel(pooled), { intraOpNumThreads: threads });
  const tokenizer = new Tokenizer(readJson("tokenizer.json"), readJson("tokenizer_config.json"));

  return async (text) => {
    const { ids } = tokenizer.encode(text.slice(0, MAX_CHARACTERS));
    // The closing token stays.
    ids.splice(MAX_TOKENS - 1, ids.length - MAX_TOKENS);
    const tokens = new ort.Tensor(weights.rows(architecture.tokenTable, ids), [
      ids.length,
      config.hidden_size,
    ]);
    return (await session.run({ tokens }))[pooled]?.data as Float32Array;
  };
}
