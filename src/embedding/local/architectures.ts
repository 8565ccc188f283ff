import { type Architecture, type Layers, tableOf } from "./layers.js";
import type { Value } from "./onnx-graph.js";

/** Longer texts are cut. Passages are shorter than this, and a long request is also embedded clause by clause. */
export const MAX_TOKENS = 128;

/** BERT and XLM-RoBERTa, whose positions start at 2. */
const bert = (firstPosition: number): Architecture => ({
  tokenTable: "embeddings.word_embeddings.weight",
  build(layers, tokens) {
    const { graph, weights, config } = layers;
    const positions = weights.matrix("embeddings.position_embeddings.weight");
    const segment = weights.rows("embeddings.token_type_embeddings.weight", [0]);
    const table = tableOf(
      MAX_TOKENS,
      positions.columns,
      (row, at) =>
        (positions.values[(row + firstPosition) * positions.columns + at] as number) +
        (segment[at] as number),
    );
    let states = layers.normalize(
      layers.add(tokens, layers.byPosition(table, tokens)),
      "embeddings.LayerNorm",
    );
    for (let layer = 0; layer < config.num_hidden_layers; layer++) {
      const at = `encoder.layer.${layer}`;
      const heads = (part: string) => layers.heads(layers.linear(states, `${at}.attention.self.${part}`));
      const addTo = (base: Value, change: Value, name: string) =>
        layers.normalize(layers.add(base, layers.linear(change, `${name}.dense`)), `${name}.LayerNorm`);
      states = addTo(
        states,
        layers.attend(heads("query"), heads("key"), heads("value")),
        `${at}.attention.output`,
      );
      const widened = graph.apply("com.microsoft.Gelu", [layers.linear(states, `${at}.intermediate.dense`)]);
      states = addTo(states, widened, `${at}.output`);
    }
    return states;
  },
});

const modernBert: Architecture = {
  tokenTable: "embeddings.tok_embeddings.weight",
  build(layers, tokens) {
    const { graph, config } = layers;
    const reach = Number(config.local_attention) / 2;
    const window = tableOf(MAX_TOKENS, MAX_TOKENS, (from, to) => (Math.abs(from - to) > reach ? -1e9 : 0));
    const global = { rotate: rotation(layers, tokens, Number(config.global_rope_theta)), mask: undefined };
    const local = {
      rotate: rotation(layers, tokens, Number(config.local_rope_theta)),
      mask: layers.byPosition(window, tokens, [0, 1]),
    };
    const activate = (input: Value) =>
      config.hidden_activation === "silu"
        ? layers.multiply(input, graph.apply("Sigmoid", [input]))
        : graph.apply("com.microsoft.Gelu", [input]);

    let states = layers.normalize(tokens, "embeddings.norm");
    for (let layer = 0; layer < config.num_hidden_layers; layer++) {
      const at = `layers.${layer}`;
      const { rotate, mask } = layer % Number(config.global_attn_every_n_layers) === 0 ? global : local;
      const joint = layers.linear(
        layer === 0 ? states : layers.normalize(states, `${at}.attn_norm`),
        `${at}.attn.Wqkv`,
      );
      const [queries, keys, values] = graph
        .applyMany("Split", [joint], { axis: 1 }, 3)
        .map((part) => layers.heads(part)) as [Value, Value, Value];
      states = layers.add(
        states,
        layers.linear(layers.attend(rotate(queries), rotate(keys), values, mask), `${at}.attn.Wo`),
      );
      const widened = layers.linear(layers.normalize(states, `${at}.mlp_norm`), `${at}.mlp.Wi`);
      const [input, gate] = graph.applyMany("Split", [widened], { axis: 1 }, 2) as [Value, Value];
      states = layers.add(states, layers.linear(layers.multiply(activate(input), gate), `${at}.mlp.Wo`));
    }
    return layers.normalize(states, "final_norm");
  },
};

/** Rotary positions: each number in a head's first half turns with its partner in the second. */
function rotation(layers: Layers, tokens: Value, base: number): (heads: Value) => Value {
  const { graph, config } = layers;
  const size = config.hidden_size / config.num_attention_heads;
  const half = size / 2;
  const angle = (position: number, at: number) => position / base ** ((at % half) / half);
  const cosines = layers.byPosition(
    tableOf(MAX_TOKENS, size, (position, at) => Math.cos(angle(position, at))),
    tokens,
  );
  const sines = layers.byPosition(
    tableOf(MAX_TOKENS, size, (position, at) => Math.sin(angle(position, at)) * (at < half ? -1 : 1)),
    tokens,
  );
  return (heads) => {
    const partners = graph.apply("Concat", graph.applyMany("Split", [heads], { axis: 2 }, 2).toReversed(), {
      axis: 2,
    });
    return layers.add(layers.multiply(heads, cosines), layers.multiply(partners, sines));
  };
}

/** By `model_type`. */
export const architectures: Record<string, Architecture> = {
  bert: bert(0),
  "xlm-roberta": bert(2),
  modernbert: modernBert,
};
