import { createHash } from "node:crypto";
import { canonicalJson } from "#engine";
import { type Case, type Expectation } from "#tooling";

/** Two cases are the same when the same reply is read in the same way, whatever their ids and other keys. */
export function caseKey({ raw, contract, schema, tolerance, context, finish }: Case): string {
  return createHash("sha256")
    .update(canonicalJson({ raw, contract, schema, tolerance, context, finish }))
    .digest("base64");
}

export function isSameExpectation(a: Expectation, b: Expectation): boolean {
  const tidy = (expect: Expectation): unknown =>
    expect.ok && expect.repairs ? { ...expect, repairs: [...new Set(expect.repairs)].sort() } : expect;
  return canonicalJson(tidy(a)) === canonicalJson(tidy(b));
}
