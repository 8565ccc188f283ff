/** Codes are public and stable; messages may change. */
export const statusByCode = {
  invalid_request: 400,
  invalid_document: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  method_not_allowed: 405,
  conflict: 409,
  list_again: 410,
  limit_exceeded: 413,
  not_convertible: 422,
  rate_limited: 429,
  internal: 500,
  unavailable: 503,

  // Raised on the caller's side, never by a registry.
  no_match: 404,
  several_owners: 409,
  unsuitable_agent: 422,
  invalid_input: 400,
  missing_secret: 424,
  circuit_open: 503,
  agent_refused: 502,
  invalid_output: 502,
  address_refused: 403,
  agent_failed: 502,
  agent_unreachable: 502,
  registry_unreachable: 502,
} as const;

export type ErrorCode = keyof typeof statusByCode;

/** One fault in an input, at a JSON Pointer. */
export interface FieldError {
  pointer: string;
  message: string;
}

export class HuangyeError extends Error {
  override readonly name = "HuangyeError";
  readonly code: ErrorCode;
  readonly errors: FieldError[];

  constructor(code: ErrorCode, message: string, options: ErrorOptions & { errors?: FieldError[] } = {}) {
    super(message, options);
    this.code = code;
    this.errors = options.errors ?? [];
  }

  get status(): number {
    return statusByCode[this.code];
  }
}

/** As Node words the failure of a file operation: `ENOENT: no such file or directory, stat 'a.json'`. */
const FILE_FAILURE = /^E[A-Z]+: ([a-z])([a-z ]+), \w+ ('.*')$/;

export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return error.message.replace(
    FILE_FAILURE,
    (_, first, rest, path) => `${first.toUpperCase()}${rest}: ${path}.`,
  );
}

export function describeFieldError({ pointer, message }: FieldError): string {
  return pointer ? `${pointer}: ${message}` : message;
}

/** A JSON Pointer (RFC 6901). */
export function pointerTo(path: readonly PropertyKey[]): string {
  return path.map((key) => `/${String(key).replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): boolean {
  return error instanceof HuangyeError && codes.includes(error.code);
}
