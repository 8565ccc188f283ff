// This release of the package names a file of types that it does not ship.
declare module "onnxruntime-node" {
  export * from "onnxruntime-common";
}
