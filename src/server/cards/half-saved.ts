import type { Description } from "../../description/model.js";

interface Version {
  text: string;
  description: Description;
}

/** YAML that is cut short still parses, so only what it has lost shows that a file is half saved. */
export function signOfHalfSaving(now: Version, before: Version): string | undefined {
  for (const part of ["endpoints", "skills"] as const) {
    if (before.description[part].length > 0 && now.description[part].length === 0) {
      return `It has lost all its ${part}. If that is meant, deregister it first.`;
    }
  }
  const lost = before.text.startsWith(now.text) ? before.text.slice(now.text.length) : "";
  if (!lost.trim()) return undefined;
  if (!now.text.endsWith("\n") && !/^\r?\n/.test(lost)) {
    return "It ends in the middle of what was a line. If that is meant, end it with a line break.";
  }
  if (now.description.discoverable && !before.description.discoverable) {
    return "It has lost its end, and `discoverable: false` with it. If that is meant, write `discoverable: true`.";
  }
  return undefined;
}
