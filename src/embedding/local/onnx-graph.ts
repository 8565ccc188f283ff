import { PbfWriter } from "pbf";

/** The name of a tensor in a graph. */
export type Value = string;

type Data = Float32Array | Int8Array | BigInt64Array;
type Attributes = Record<string, number | number[] | { float: number }>;
type Write = (writer: PbfWriter) => void;

// The numbers in this file are those of onnx.proto's fields and enums.
const IR_VERSION = 8;
const OPSETS = { "": 17, "com.microsoft": 1 };
const FLOAT = 1;
const typeOf = (data: Data): number =>
  data instanceof Float32Array ? FLOAT : data instanceof Int8Array ? 3 : 7;

function message(writer: PbfWriter, field: number, write: Write): void {
  writer.writeMessage(field, (_, inner) => write(inner), null);
}

/** Builds an ONNX model, so that weights which are published only as safetensors can run on ONNX Runtime. */
export class Graph {
  readonly #parts: [field: number, write: Write][] = [];

  input(name: string): Value {
    this.#parts.push([11, (writer) => floatTensor(writer, name)]);
    return name;
  }

  constant(data: Data, shape: number[] = [data.length]): Value {
    const name = this.#newName();
    this.#parts.push([
      5,
      (writer) => {
        for (const size of shape) writer.writeVarintField(1, size);
        writer.writeVarintField(2, typeOf(data));
        writer.writeStringField(8, name);
        writer.writeBytesField(9, new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
      },
    ]);
    return name;
  }

  integers(...values: number[]): Value {
    return this.constant(BigInt64Array.from(values, BigInt));
  }

  /** `operator` is ONNX's, or with `com.microsoft.` before it, the runtime's own. */
  apply(operator: string, inputs: Value[], attributes: Attributes = {}): Value {
    return this.applyMany(operator, inputs, attributes, 1)[0] as Value;
  }

  applyMany(
    operator: string,
    inputs: Value[],
    attributes: Attributes,
    outputCount: number,
  ): readonly Value[] {
    const name = this.#newName();
    const outputs = Array.from({ length: outputCount }, (_, at) => `${name}.${at}`);
    const dot = operator.lastIndexOf(".");
    this.#parts.push([
      1,
      (writer) => {
        for (const input of inputs) writer.writeStringField(1, input);
        for (const output of outputs) writer.writeStringField(2, output);
        writer.writeStringField(4, operator.slice(dot + 1));
        for (const entry of Object.entries(attributes))
          message(writer, 5, (inner) => attribute(inner, ...entry));
        writer.writeStringField(7, operator.slice(0, Math.max(dot, 0)));
      },
    ]);
    return outputs;
  }

  toModel(output: Value): Uint8Array {
    const writer = new PbfWriter();
    writer.writeVarintField(1, IR_VERSION);
    message(writer, 7, (graph) => {
      graph.writeStringField(2, "encoder");
      for (const [field, write] of this.#parts) message(graph, field, write);
      message(graph, 12, (inner) => floatTensor(inner, output));
    });
    for (const [domain, version] of Object.entries(OPSETS)) {
      message(writer, 8, (opset) => {
        opset.writeStringField(1, domain);
        opset.writeVarintField(2, version);
      });
    }
    return writer.finish();
  }

  #newName(): string {
    return `v${this.#parts.length}`;
  }
}

/** Of any shape. */
function floatTensor(writer: PbfWriter, name: string): void {
  writer.writeStringField(1, name);
  message(writer, 2, (type) => message(type, 1, (tensor) => tensor.writeVarintField(1, FLOAT)));
}

function attribute(writer: PbfWriter, name: string, value: Attributes[string]): void {
  writer.writeStringField(1, name);
  if (Array.isArray(value)) {
    for (const item of value) writer.writeVarintField(8, item);
    writer.writeVarintField(20, 7);
  } else if (typeof value === "number") {
    writer.writeVarintField(3, value);
    writer.writeVarintField(20, 2);
  } else {
    writer.writeFloatField(2, value.float);
    writer.writeVarintField(20, 1);
  }
}
