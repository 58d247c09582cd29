import type { RepairCode } from "./repair-codes.js";

/** Keys and list indexes, from the top of a value down to one place in it. */
export type Path = readonly (string | number)[];

/** One thing that is wrong with a reply. It holds only strings and numbers, so it can be stored anywhere. */
export interface Issue {
  /** The kind of fault, such as `"missing"`, for your own code to match on. */
  readonly code: string;
  /** Where in the value, such as `["rows", 2, "price"]`. Empty when the issue concerns the whole reply. */
  readonly path: Path;
  /** What is wrong, in full but without the path: `expected a number, received "ten"`. */
  readonly message: string;
  /** What would have been right, in words, such as `a number`. */
  readonly expected?: string;
  /** What the reply held instead, as text. */
  readonly received?: string;
  /** How to put it right. The model is told this in the feedback. */
  readonly suggestion?: string;
  /** For a fault in the text: its line in the reply as it arrived, counted from 1. */
  readonly line?: number;
  /** Where the fault is in that line, counted from 1. */
  readonly column?: number;
  /** Two lines: the text around the fault, and a pointer under it. */
  readonly excerpt?: string;
}

/** One change made to a reply: at an `offset` in its text, or at a `path` in its value. */
export interface Repair {
  /** The kind of change, such as `"trailing-comma"` or `"quoted-number"`. */
  readonly code: RepairCode;
  /** For a change to the text: where in the reply, in characters from 0. */
  readonly offset?: number;
  /** For a change to the value: the keys and indexes that lead to the place. */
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

/**
 * The kind of fault for which a reply was rejected. `retryOn` says which earn a retry.
 *
 * - `empty`, `no-json`, `syntax`, `ambiguous`: no single value can be read.
 * - `truncated`: it was cut off.
 * - `too-large`: it is past one of the `limits`.
 * - `schema`, `rule`: it was read, and is wrong.
 * - `refused`: the provider reported a refusal or a filter.
 * - `clarify`, `denied`: a rule returned `clarify()` or `deny()`.
 */
export type Failure = (typeof FAILURES)[number];

export interface Accepted<T> {
  /** The reply was accepted, so `value` can be used. */
  readonly ok: true;
  /** What was read. With a schema it is that schema's output, with defaults and transforms. */
  readonly value: T;
  /** The changes made to read the reply. Empty when it needed none. */
  readonly repairs: readonly Repair[];
  /** Issues that did not reject the reply, such as a key that the schema dropped. */
  readonly warnings: readonly Issue[];
}

export interface Rejected {
  /** The reply was rejected, and `failure` and `issues` say why. */
  readonly ok: false;
  /** The kind of fault, such as `"truncated"` or `"schema"`. */
  readonly failure: Failure;
  /** Each thing that is wrong with the reply. */
  readonly issues: readonly Issue[];
  /** The changes that had been made to the reply before it was rejected. */
  readonly repairs: readonly Repair[];
  /** Whatever could be read of the reply. Unchecked. */
  readonly partial?: unknown;
}

/** The result of checking one reply: a value if `ok`, and otherwise a failure with its issues. */
export type Verdict<T> = Accepted<T> | Rejected;
