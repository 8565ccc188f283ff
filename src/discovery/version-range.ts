import Range from "semver/classes/range.js";
import coerce from "semver/functions/coerce.js";
import validRange from "semver/ranges/valid.js";
import { HuangyeError } from "../errors.js";

/** Versions are free text, so one that is no range still matches itself. `1.2` counts as `1.2.0`. */
export function versionMatcher(wanted: string): (version: string) => boolean {
  if (validRange(wanted) === null) {
    if (/^[<>=^~]/.test(wanted)) {
      throw new HuangyeError(
        "invalid_request",
        `"${wanted}" is no version range. Write it as ^1.2 or ">=1.2 <3".`,
      );
    }
    return (version) => version === wanted;
  }
  const range = new Range(wanted);
  return (version) => {
    if (version === wanted) return true;
    const parsed = coerce(version, { includePrerelease: true });
    return parsed !== null && range.test(parsed);
  };
}
