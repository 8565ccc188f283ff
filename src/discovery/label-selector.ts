import { LabelKey, LabelValue } from "../description/labels.js";
import type { Labels } from "../description/model.js";
import { HuangyeError } from "../errors.js";

/** The label is there, with one of `values` if they are given; or, if `negated`, that is not so. */
export interface Requirement {
  key: string;
  values?: string[];
  negated: boolean;
}

// Commas separate requirements, except inside the parentheses of a set.
const CLAUSE = /(?:[^,(]|\([^)]*\)?)+/g;

/** Reads Kubernetes-style selectors: `a=b`, `a!=b`, `a in (b,c)`, `a notin (b,c)`, `a`, `!a`. */
export function parseSelector(selector: string | Labels): Requirement[] {
  if (typeof selector !== "string") {
    return Object.entries(selector).map(([key, value]) => ({ key, values: [value], negated: false }));
  }
  const clauses = selector.replaceAll("，", ",").match(CLAUSE) ?? [];
  return clauses
    .map((clause) => clause.trim())
    .filter(Boolean)
    .map((clause) => {
      const requirement = parseClause(clause);
      if (isWellFormed(requirement)) return requirement;
      throw new HuangyeError(
        "invalid_request",
        `"${clause}" is no label selector. Write a=b, a!=b, a in (b,c), a notin (b,c), a or !a.`,
      );
    });
}

function parseClause(clause: string): Requirement {
  const set = /^(\S+)\s+(in|notin)\s*\((.*)\)$/.exec(clause);
  if (set) {
    const [, key = "", operator, values = ""] = set;
    return { key, values: values.split(",").map((value) => value.trim()), negated: operator === "notin" };
  }
  const comparison = /^([^=!]+)(!=|==?)(.*)$/.exec(clause);
  if (comparison) {
    const [, key = "", operator, value = ""] = comparison;
    return { key: key.trim(), values: [value.trim()], negated: operator === "!=" };
  }
  return { key: clause.replace(/^!\s*/, ""), negated: clause.startsWith("!") };
}

function isWellFormed({ key, values = [] }: Requirement): boolean {
  return LabelKey.safeParse(key).success && values.every((value) => LabelValue.safeParse(value).success);
}

export function meets(labels: Labels, { key, values, negated }: Requirement): boolean {
  const holds = Object.hasOwn(labels, key) && (!values || values.includes(labels[key] as string));
  return holds !== negated;
}
