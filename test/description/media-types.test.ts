import { expect, it } from "vitest";
import { typesMatch } from "../../src/description/media-types.js";

it.each([
  ["Text/Plain; charset=utf-8", "text/plain", true],
  ["image/*", "image/png", true],
  ["*/*", "audio/wav", true],
  ["text", "text/markdown", true],
  ["json", "application/json", true],
  ["json", "text/plain", false],
  ["text", "json", false],
  ["text", "application/json", false],
  ["image/png", "image/jpeg", false],
])("matches %s and %s: %s", (one, other, expected) => {
  expect([typesMatch(one, other), typesMatch(other, one)]).toEqual([expected, expected]);
});
