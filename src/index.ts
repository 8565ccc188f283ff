export { type AnnounceOptions, announce, type Presence } from "./agent/announce.js";
export { type CallContext, type Handler, type Handlers, InputError } from "./agent/serving/capability.js";
export type { CapabilityHandler, HandlerOptions } from "./agent/serving/handler.js";
export {
  capabilityHandler,
  type ServeCapabilitiesOptions,
  type ServedAgent,
  serveCapabilities,
} from "./agent/serving/serve.js";
export type { Handle, Part, Reply, ReplyState } from "./client/calling/reply.js";
export type { ConnectionOptions } from "./client/connection.js";
export { type AskOptions, Huangye, type HuangyeOptions } from "./client/huangye.js";
export { type RegisterOptions, RegistryClient, type SearchOptions } from "./client/registry-client.js";
export type { Found, Source } from "./client/sources/found.js";
export type { Preset } from "./client/sources/preset-documents.js";
export type { WatchEvent, WatchOptions } from "./client/watching.js";
export type { FormatName } from "./description/format-names.js";
export type { Authentication, Description, Endpoint, Labels, Skill } from "./description/model.js";
export { readDocument } from "./description/read.js";
export { writeDocument } from "./description/write.js";
export type { Filters } from "./discovery/filter-schema.js";
export type { Instance, SearchResult } from "./discovery/search-result.js";
export { type ErrorCode, type FieldError, HuangyeError } from "./errors.js";
export type { NetworkOptions } from "./network/guarded-connector.js";
export type { Agent } from "./registry/agent.js";
