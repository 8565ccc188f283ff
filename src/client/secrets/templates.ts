import { VARIABLE } from "../../description/address.js";

const nameOf = (placeholder: string) => placeholder.replace(/^[${<]+|[}>]+$/g, "").trim();

/** The names of the `{placeholders}` in a text, each once. */
export function namesIn(template: string): string[] {
  return [...new Set(template.match(VARIABLE)?.map(nameOf))];
}

export async function fill(template: string, valueFor: (name: string) => Promise<string>): Promise<string> {
  const values = new Map<string, string>();
  for (const name of namesIn(template)) values.set(name, await valueFor(name));
  return template.replace(VARIABLE, (placeholder) => values.get(nameOf(placeholder)) ?? "");
}
