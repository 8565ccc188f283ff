export { type AnnounceOptions, announce, type Presence } from "./agent/announce.js";
export { type CallContext, type Handler, type Handlers, InputError } from "./agent/serving/capability.js";
export type { CapabilityHandler, HandlerOptions } from "./agent/serving/handler.js";
export {
  capabilityHandler,
  type ServeCapabilitiesOptions,
  type ServedAgent,
  serveCapabilities,
} from "./agent/serving/serve.js";
export type { ReplyState } from "./client/calling/driver.js";
export type { Obstacle } from "./client/calling/failure.js";
export type { Handle } from "./client/calling/handle.js";
export type { AskOptions, CallOptions, GetOptions, SendOptions } from "./client/calling/options.js";
export type { Message, Part } from "./client/calling/parts.js";
export type { Reply } from "./client/calling/reply.js";
export { CallError } from "./client/calling/report.js";
export { whyNotCallable } from "./client/calling/suitability.js";
export type { ConnectionOptions } from "./client/connection.js";
export { Huangye, type HuangyeOptions } from "./client/huangye.js";
export type { FunctionTool, ToolOptions } from "./client/llm/tools.js";
export { type RegisterOptions, RegistryClient, type SearchOptions } from "./client/registry-client.js";
export type { SecretBinding, SecretSource } from "./client/secrets/bindings.js";
export type { Found, Source } from "./client/sources/found.js";
export type { Preset } from "./client/sources/preset-documents.js";
export type { WatchEvent, WatchOptions } from "./client/watching.js";
export type { FormatName } from "./description/format-names.js";
export type { Authentication, Description, Endpoint, Labels, Skill } from "./description/model.js";
export { readDocument } from "./description/read.js";
export { writeDocument } from "./description/write.js";
export type { Filters } from "./discovery/filter-schema.js";
export type { Instance, SearchResult } from "./discovery/search-result.js";
export type { Member, Team } from "./discovery/teams/team.js";
export { type ErrorCode, type FieldError, HuangyeError } from "./errors.js";
export type { NetworkOptions } from "./network/guarded-connector.js";
export type { Agent } from "./registry/agent.js";
