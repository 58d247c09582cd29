import type { Path } from "../types/verdict.js";
import type { MaybePromise } from "../types/target.js";

export interface RuleIssue {
  readonly message: string;
  readonly path?: Path;
  /** `"rule"` unless given. */
  readonly code?: string;
  readonly expected?: string;
  readonly received?: string;
  readonly suggestion?: string;
  /** A warning is reported and does not reject. */
  readonly severity?: "error" | "warning";
}

/** What `clarify()` and `deny()` give. */
export interface RuleStop {
  readonly stop: "clarify" | "denied";
  readonly message: string;
}

export type Finding = string | RuleIssue | RuleStop | null | undefined;

/** A check on a value that has passed the schema. It returns nothing when all is well. */
export type Rule<T, Context = unknown> = (
  value: T,
  context: Context,
  options: { readonly signal: AbortSignal },
) => MaybePromise<Finding | readonly Finding[] | void>;

/** Stops the visit: only a person can settle this, so another attempt would not help. */
export function clarify(question: string): RuleStop {
  return { stop: "clarify", message: question };
}

/** Stops the visit: the reply asks for something that is not allowed. */
export function deny(reason: string): RuleStop {
  return { stop: "denied", message: reason };
}
