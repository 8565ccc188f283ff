export type { Embedder } from "../discovery/semantic/embedder.js";
export { adminTokenFile } from "./admin-token.js";
export { type ServeOptions, type Server, serve } from "./serve.js";
export { openService, type Service, type ServiceOptions } from "./service.js";
