/** GB/Z 185.2 identity codes: `1.2.156.3088.1.<provider>.<requester>.<ontology>.<instance>`. */

const PREFIX = "1.2.156.3088.1";

/** The most base-36 characters that each segment may have. */
export const segmentLengths = { provider: 6, requester: 6, ontology: 9, instance: 9 } as const;

export type IdentityCodeParts = Record<keyof typeof segmentLengths, string>;

const segments = Object.values(segmentLengths).map((length) => `\\.[0-9A-Za-z]{1,${length}}`);
const CODE = new RegExp(`^${PREFIX.replaceAll(".", "\\.")}${segments.join("")}$`);

/** The code in upper case, or undefined if the text is none. Checked first, because `ß` upper-cases to `SS`. */
export function toIdentityCode(text: string): string | undefined {
  return CODE.test(text) ? text.toUpperCase() : undefined;
}

/** An agent is a code up to its ontology serial. */
export function agentCodeOf(code: string): string {
  return code.slice(0, code.lastIndexOf("."));
}

export function formatAgentCode({
  provider,
  requester,
  ontology,
}: Omit<IdentityCodeParts, "instance">): string {
  return `${PREFIX}.${provider}.${requester}.${ontology}`;
}
