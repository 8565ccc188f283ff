import { z } from "zod";
import type { Labels } from "../description/model.js";
import { HuangyeError } from "../errors.js";

export const Role = z.enum(["admin", "reviewer", "publisher", "reader"]);
export type Role = z.infer<typeof Role>;

/** Who is asking. */
export interface Caller {
  owner: string;
  role: Role;
  groups: readonly string[];
  /** Stamped on all that the caller registers, and required of all that it reads. */
  labels: Labels;
}

/** The one owner of everything published without a token. No token may take this name. */
export const ANONYMOUS = "anonymous";

/** The operator: the holder of `admin.token`, the cards folder, and code that embeds a registry. */
export const administrator: Caller = { owner: "admin", role: "admin", groups: [], labels: {} };

export function anonymousCaller(role: "reader" | "publisher"): Caller {
  return { owner: ANONYMOUS, role, groups: [], labels: {} };
}

const rolesWith = {
  read: ["admin", "reviewer", "publisher", "reader"],
  publish: ["admin", "publisher"],
  administer: ["admin"],
} satisfies Record<string, Role[]>;

export type Permission = keyof typeof rolesWith;

export function rolesAllowedTo(permission: Permission): readonly Role[] {
  return rolesWith[permission];
}

/** Gives the caller back if it has the permission. */
export function authorize(caller: Caller | undefined, permission: Permission): Caller {
  const roles = rolesAllowedTo(permission);
  if (caller && roles.includes(caller.role)) return caller;
  if (!caller || caller.owner === ANONYMOUS) {
    throw new HuangyeError(
      "unauthenticated",
      "This needs a token: send it as `Authorization: Bearer <token>`.",
    );
  }
  throw new HuangyeError(
    "forbidden",
    `This needs the role ${roles.join(" or ")}; the token's is ${caller.role}.`,
  );
}

export function isInScope(caller: Caller, labels: Labels): boolean {
  for (const key in caller.labels) if (labels[key] !== caller.labels[key]) return false;
  return true;
}

/** Adds the caller's own labels, refusing any that contradict them. */
export function stampLabels<T extends string | null>(
  caller: Caller,
  labels: Record<string, T> = {},
): Record<string, T | string> {
  for (const [key, value] of Object.entries(caller.labels)) {
    if (Object.hasOwn(labels, key) && labels[key] !== value) {
      throw new HuangyeError("forbidden", `This token is limited to the label ${key}=${value}.`);
    }
  }
  return { ...labels, ...caller.labels };
}
