import type { Issue } from "../../types/verdict.js";
import type { Repair } from "../../types/verdict.js";
import type { Candidate } from "../../types/target.js";
import type { Fault } from "./faults.js";

interface Span {
  readonly start: number;
  readonly end: number;
  /** How many characters were read again, in trying other meanings for a wrong closer. */
  readonly detour?: number;
}

/** A stretch of the reply that reads as one value. */
export interface Whole extends Span, Candidate {
  readonly fault?: undefined;
  readonly repairs: readonly Repair[];
  readonly warnings: readonly Issue[];
  /** It holds a string without quotes, as brackets in prose do. */
  readonly hasBareWords?: boolean;
}

/** A stretch that does not. Its `end` is as far as the reader went. */
export interface Broken extends Span {
  readonly fault: Fault;
  /** What had been read by then. */
  readonly value: unknown;
}

export type Reading = Whole | Broken;

export function isWhole(reading: Reading): reading is Whole {
  return !reading.fault;
}

export function lengthOf({ start, end }: Reading): number {
  return end - start;
}
