import { hash, randomBytes } from "node:crypto";

export function newTokenSecret(): string {
  return `hy_${randomBytes(32).toString("base64url")}`;
}

/** What is stored in a token's place. A secret of 256 random bits needs no salt and no slow hash. */
export function digestOf(secret: string): string {
  return hash("sha256", secret, "base64url");
}
