import { asObject } from "../../description/json-value.js";
import { Unfit } from "../calling/failure.js";
import type { Target } from "../calling/target.js";
import { readSource, type SecretBinding, type SecretSource } from "./bindings.js";

/** Something that an endpoint asks of its caller. */
export interface Need {
  /** Such as "bearer credentials". */
  what: string;
  /** The key in the binding's `values`. Without one, the binding's `secret`. */
  name?: string;
}

/** Hands out the values of one binding to one target, and notes each, so that messages can leave them out. */
export class Supply {
  readonly secrets: string[] = [];
  /** Where the values will go, once that is known. */
  origin: string | undefined;
  readonly #target: Target;
  readonly #binding: SecretBinding | undefined;

  constructor(target: Target, binding?: SecretBinding) {
    this.#target = target;
    this.#binding = binding;
  }

  has({ name }: Pick<Need, "name">): boolean {
    return this.#sourceOf(name) !== undefined;
  }

  async get(need: Need): Promise<string> {
    const source = this.#sourceOf(need.name);
    const read = source === undefined ? { fix: this.#howToBind(need) } : await readSource(source);
    if ("fix" in read)
      throw new Unfit({ code: "missing_secret", reason: `needs ${need.what}`, fix: read.fix });
    this.secrets.push(read.value);
    return read.value;
  }

  /** A variable as MCP declares it: the caller's value, or else the publisher's default. */
  async variable(need: Need, declaration: unknown): Promise<string> {
    const preset = presetOf(declaration);
    return preset === undefined || this.has(need) ? this.get(need) : preset;
  }

  #sourceOf(name: string | undefined): SecretSource | undefined {
    const { secret, values = {} } = this.#binding ?? {};
    if (name === undefined) return secret;
    return Object.hasOwn(values, name) ? values[name] : undefined;
  }

  #howToBind({ name }: Need): string {
    const { owner, description } = this.#target.agent;
    const source = { env: "NAME_OF_A_VARIABLE" };
    const entry = name === undefined ? { secret: source } : { values: { [name]: source } };
    if (this.#binding) return `Add ${JSON.stringify(entry)} to its entry in the secrets.`;
    const origin = this.origin ?? "THE_ORIGIN_WITH_ITS_PLACEHOLDERS_FILLED";
    const binding = JSON.stringify([{ owner, agent: description.name, origin, ...entry }]);
    return `If you trust that owner and origin, set HUANGYE_SECRETS or the option \`secrets\` to ${binding}.`;
  }
}

export function presetOf(declaration: unknown): string | undefined {
  const { value, default: preset = value, isSecret } = asObject(declaration);
  // What a document gives for a secret is only ever a placeholder.
  return typeof preset === "string" && !isSecret ? preset : undefined;
}
