import type { CallHead } from "../calls/call-head.js";
import type { Fault } from "../repair/faults.js";
import type { Reading } from "../repair/reading.js";
import type { Repair } from "../../types/repair.js";

/**
 * How a reply presents a value. An `aside` yields to any `answer`;
 * an `example`, or `prose` that merely has brackets, is never taken.
 * Nor is a `variant`, but it casts doubt on an answer before it.
 */
export type Standing = "answer" | "aside" | "variant" | "example" | "prose";

export interface Finding {
  readonly reading: Reading;
  readonly standing: Standing;
  /** Where the code fence around it opens. */
  readonly fence: number | undefined;
}

export interface Extraction {
  readonly findings: readonly Finding[];
  readonly heads: readonly CallHead[];
  /** What was passed over on the way: prose, reasoning, wrappers and stray closers. */
  readonly repairs: readonly Repair[];
  /** A fault that spoils the whole reply, whatever else it holds. */
  readonly fatal?: { readonly fault: Fault; readonly value?: unknown } | undefined;
}
