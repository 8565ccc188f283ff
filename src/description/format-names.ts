/** `a2a` is A2A 1.0; `gbz185` has the tutorial's spelling and `gbz185-sdk` that of the SDK. */
export const formatNames = [
  "gbz185",
  "gbz185-sdk",
  "a2a",
  "a2a-0.3",
  "a2a-0.2",
  "manifest",
  "mcp",
  "acs",
] as const;

export type FormatName = (typeof formatNames)[number];
