import type { Terms } from "../contract/contract.js";
import { evaluate, type RuleInputs } from "../evaluate.js";
import { isHiddenByReading } from "../loop/draft.js";
import type { Arrival } from "../reply/arrival.js";
import type { AttemptRecord } from "../types/attempt-record.js";
import type { Rejected, Verdict } from "../types/verdict.js";
import { CorrectionTarget } from "./correction-target.js";
import { UNUSED_CORRECTION } from "./is-patchable.js";

export interface Evaluated<T> {
  readonly arrival: Arrival;
  readonly verdict: Verdict<T>;
}

/** Evaluates the answer to a request for a patch to `draft`, which `last` had rejected. */
export async function evaluateCorrection<T>(
  arrival: Arrival,
  terms: Terms<T>,
  inputs: RuleInputs,
  draft: string,
  last: AttemptRecord,
): Promise<Evaluated<T>> {
  const target = new CorrectionTarget(terms, { draft, issues: last.issues });
  const verdict = await evaluate(arrival, { ...terms, target }, inputs);
  if (!verdict.ok && isUnusable(verdict)) {
    return {
      arrival: { ...arrival, form: arrival.form ?? "patch" },
      verdict: unchanged(verdict, draft, last),
    };
  }
  const isPatch = target.patched.some((fit) =>
    verdict.ok ? fit.ok && fit.value === verdict.value : fit.aligned === verdict.partial,
  );
  return { arrival: isPatch ? { ...arrival, form: "patch" } : arrival, verdict };
}

function isUnusable({ failure, issues }: Rejected): boolean {
  if (failure === "schema")
    return issues.some((issue) => issue.code === UNUSED_CORRECTION || isHiddenByReading(issue));
  return ["empty", "no-json", "syntax", "ambiguous", "truncated", "too-large"].includes(failure);
}

/** The value stands as it was, and so do its issues. */
function unchanged({ failure, issues, repairs }: Rejected, draft: string, last: AttemptRecord): Rejected {
  const cause = issues.find(({ code }) => code === UNUSED_CORRECTION) ?? issues[0];
  const reason = {
    code: UNUSED_CORRECTION,
    path: [],
    message: `the correction was not used: ${cause?.message}`,
  };
  return {
    ok: false,
    failure: failure === "schema" ? (last.failure ?? failure) : failure,
    issues: [reason, ...last.issues],
    repairs,
    partial: JSON.parse(draft),
  };
}
