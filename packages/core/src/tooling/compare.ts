import { condenseIssues } from "../feedback/condense-issues.js";
import { describeIssue } from "../feedback/describe-issue.js";
import { canonicalJson, toJson } from "../json/text.js";
import { sameValue } from "../json/same-value.js";
import type { Verdict } from "../types/verdict.js";
import type { Expectation } from "./fixture.js";

/** How a verdict differs from what a case expects. */
export interface Mismatch {
  readonly message: string;
  /** Lines that are safe to print. */
  readonly details?: readonly string[];
  /** Both as JSON values, for a diff. */
  readonly expected?: unknown;
  readonly actual?: unknown;
}

export function compare(expect: Expectation, verdict: Verdict<unknown>): Mismatch | undefined {
  if (!verdict.ok) {
    if (!expect.ok && (expect.failure ?? verdict.failure) === verdict.failure) return undefined;
    const must = expect.ok ? "pass" : `be refused as ${expect.failure}`;
    const details = condenseIssues(verdict.issues).flatMap((issue) => describeIssue(issue));
    return { message: `must ${must}, and was refused as ${verdict.failure}`, details };
  }
  if (!expect.ok) return { message: "must be refused, and passed", actual: asJson(verdict.value) };
  if (expect.value !== undefined && !isSameJson(expect.value, verdict.value)) {
    return { message: "the value has changed", expected: expect.value, actual: asJson(verdict.value) };
  }
  if (!expect.repairs) return undefined;
  const [expected, actual] = [expect.repairs, verdict.repairs.map(({ code }) => code)].map((codes) =>
    [...new Set(codes)].sort(),
  );
  return String(expected) === String(actual)
    ? undefined
    : { message: "the repairs have changed", expected, actual };
}

/** A value as a fixture can hold it: a date or a bigint is a string. */
export function asJson(value: unknown): unknown {
  return JSON.parse(toJson(value) || "null");
}

function isSameJson(expected: unknown, actual: unknown): boolean {
  // The first settles nearly every case, at a fraction of the cost.
  return sameValue(expected, actual) || canonicalJson(expected) === canonicalJson(asJson(actual));
}
