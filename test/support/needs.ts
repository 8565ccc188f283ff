import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, it } from "vitest";

export const sharedPath = (path = "") => fileURLToPath(new URL(`../../../shared/${path}`, import.meta.url));

/** A suite that needs more than Node: skipped with the reason where that is missing, but a failure in CI. */
export function describeWith({ what, present }, name, suite) {
  if (present) return describe(name, suite);
  describe(name, () => {
    it(`needs ${what}`, ({ skip }) => {
      if (process.env.CI === "true") throw new Error(`${what} is missing`);
      console.warn(`Skipped "${name}": ${what} is missing.`);
      skip();
    });
  });
}

export const shared = { what: "the ../shared folder", present: existsSync(sharedPath()) };

/** A program on the PATH, under any of its names. */
export function program(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const path = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  return { what: `the program ${names[0]}`, present: path !== undefined, path };
}

export const browser = program("chromium", "chromium-browser", "google-chrome");
