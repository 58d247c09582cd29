import type { RepairCode } from "./repair-codes.js";

/** Keys and list indexes, from the top of a value down to one place in it. */
export type Path = readonly (string | number)[];

/** One thing that is wrong with a reply. It holds only strings and numbers, so it can be stored anywhere. */
export interface Issue {
  readonly code: string;
  /** Empty when the issue concerns the whole reply. */
  readonly path: Path;
  /** Complete without `expected` and `received`, and without the path: `expected a number, received "ten"`. */
  readonly message: string;
  readonly expected?: string;
  readonly received?: string;
  readonly suggestion?: string;
  /** Counted from 1, in the reply as it arrived. */
  readonly line?: number;
  readonly column?: number;
  /** Two lines: the text around the fault, and a pointer under it. */
  readonly excerpt?: string;
}

/** One change made to a reply: at an `offset` in its text, or at a `path` in its value. */
export interface Repair {
  readonly code: RepairCode;
  readonly offset?: number;
  readonly path?: Path;
  /** In place of a position: how many more repairs of this code were made and not listed. */
  readonly count?: number;
}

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
