import type { Graph, Value } from "./onnx-graph.js";
import type { Matrix, Weights } from "./safetensors.js";

/** What a model's `config.json` says. */
export interface Config {
  model_type: string;
  hidden_size: number;
  num_attention_heads: number;
  num_hidden_layers: number;
  layer_norm_eps: number;
  [other: string]: unknown;
}

/** A transformer, as a graph from `tokens` (a row of the token table for each) to a state for each token. */
export interface Architecture {
  tokenTable: string;
  build(layers: Layers, tokens: Value): Value;
}

/** Seven bits, not eight: without VNNI, x86 adds pairs of byte products in 16 bits, and eight would overflow. */
const WEIGHT_RANGE = 63;

/** The layers that transformers share. States have a row for each token. */
export class Layers {
  constructor(
    readonly graph: Graph,
    readonly weights: Weights,
    readonly config: Config,
  ) {}

  add(a: Value, b: Value): Value {
    return this.graph.apply("Add", [a, b]);
  }

  multiply(a: Value, b: Value): Value {
    return this.graph.apply("Mul", [a, b]);
  }

  normalize(states: Value, name: string): Value {
    // The runtime's optimiser crashes on a normalisation without a bias.
    const [bias = this.graph.constant(new Float32Array(this.config.hidden_size))] = this.#biasOf(name);
    const inputs = [states, this.#vector(`${name}.weight`), bias];
    return this.graph.apply("LayerNormalization", inputs, { epsilon: { float: this.config.layer_norm_eps } });
  }

  /** In 8-bit integers, which is about twice as fast as in floats. */
  linear(states: Value, name: string): Value {
    const { graph } = this;
    const matrix = this.weights.matrix(`${name}.weight`);
    const { values, scales } = quantized(matrix);
    const weights = [graph.constant(values, [matrix.columns, matrix.rows]), graph.constant(scales)];
    // The runtime takes one scale for all tokens, and a few tokens have states far larger than the rest.
    const size = graph.apply("ReduceMax", [graph.apply("Abs", [states])], { axes: [1] });
    const product = graph.apply("com.microsoft.DynamicQuantizeMatMul", [
      graph.apply("Div", [states, size]),
      ...weights,
    ]);
    return this.#biasOf(name).reduce((sum, bias) => this.add(sum, bias), this.multiply(product, size));
  }

  /** From a row for each token to a matrix for each head. */
  heads(states: Value): Value {
    const { graph, config } = this;
    const split = graph.apply("Reshape", [states, graph.integers(0, config.num_attention_heads, -1)]);
    return graph.apply("Transpose", [split], { perm: [1, 0, 2] });
  }

  /** Takes heads, and gives a row for each token. */
  attend(queries: Value, keys: Value, values: Value, mask?: Value): Value {
    const { graph, config } = this;
    const alpha = { float: (config.hidden_size / config.num_attention_heads) ** -0.5 };
    const scores = graph.apply("com.microsoft.FusedMatMul", [queries, keys], { transB: 1, alpha });
    const shares = graph.apply("Softmax", [mask ? this.add(scores, mask) : scores]);
    const joined = graph.apply("Transpose", [graph.apply("MatMul", [shares, values])], { perm: [1, 0, 2] });
    return graph.apply("Reshape", [joined, graph.integers(0, -1)]);
  }

  /** As many of a table's first rows as there are tokens; with two axes, as many columns too. */
  byPosition(table: Matrix, tokens: Value, axes = [0]): Value {
    const { graph } = this;
    const count = graph.apply("Shape", [tokens], { end: 1 });
    const ends = graph.apply(
      "Concat",
      axes.map(() => count),
      { axis: 0 },
    );
    const whole = graph.constant(table.values, [table.rows, table.columns]);
    return graph.apply("Slice", [whole, graph.integers(...axes.map(() => 0)), ends, graph.integers(...axes)]);
  }

  #vector(name: string): Value {
    return this.graph.constant(this.weights.matrix(name).values);
  }

  #biasOf(name: string): Value[] {
    return this.weights.has(`${name}.bias`) ? [this.#vector(`${name}.bias`)] : [];
  }
}

export function tableOf(
  rows: number,
  columns: number,
  valueAt: (row: number, column: number) => number,
): Matrix {
  const values = new Float32Array(rows * columns).map((_, at) =>
    valueAt(Math.floor(at / columns), at % columns),
  );
  return { values, rows, columns };
}

/** Transposed, with a scale for each output. */
function quantized({ values, rows, columns }: Matrix): { values: Int8Array; scales: Float32Array } {
  const [result, scales] = [new Int8Array(values.length), new Float32Array(rows)];
  for (let row = 0; row < rows; row++) {
    const weights = values.subarray(row * columns, (row + 1) * columns);
    let largest = Number.EPSILON;
    for (let at = 0; at < columns; at++) largest = Math.max(largest, Math.abs(weights[at] as number));
    const scale = largest / WEIGHT_RANGE;
    for (let at = 0; at < columns; at++)
      result[at * rows + row] = Math.round((weights[at] as number) / scale);
    scales[row] = scale;
  }
  return { values: result, scales };
}
