import type { Issue } from "./issue.js";
import type { Repair } from "./repair.js";

export const FAILURES = [
  "empty",
  "no-json",
  "syntax",
  "ambiguous",
  "truncated",
  "too-large",
  "schema",
  "rule",
  "refused",
  "clarify",
  "denied",
] as const;

/** Why a reply was rejected. */
export type Failure = (typeof FAILURES)[number];

export interface Accepted<T> {
  readonly ok: true;
  readonly value: T;
  readonly repairs: readonly Repair[];
  readonly warnings: readonly Issue[];
}

export interface Rejected {
  readonly ok: false;
  readonly failure: Failure;
  readonly issues: readonly Issue[];
  readonly repairs: readonly Repair[];
  /** Whatever could be read of the reply. Unchecked. */
  readonly partial?: unknown;
}

export type Verdict<T> = Accepted<T> | Rejected;
