import { existsSync } from "node:fs";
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
