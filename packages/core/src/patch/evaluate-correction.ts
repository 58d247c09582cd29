import type { Terms } from "../contract/contract.js";
import { evaluate, type RuleInputs } from "../evaluate.js";
import type { Arrival } from "../reply/arrival.js";
import { toJson } from "../text/to-json.js";
import type { Rejected, Verdict } from "../types/verdict.js";
import { isHiddenByReading } from "../validate/is-hidden-by-reading.js";
import { type Base, UNUSED_CORRECTION } from "./base.js";
import { CorrectionTarget } from "./correction-target.js";
import { mayMiscount } from "./may-miscount.js";

const UNREAD = ["empty", "no-json", "syntax", "ambiguous", "truncated", "too-large"];

export interface Evaluated<T> {
  readonly arrival: Arrival;
  readonly verdict: Verdict<T>;
  /** The JSON that a patch gave, before the schema's defaults and transforms. */
  readonly patched?: string;
}

/** Evaluates a reply that may be a patch to `base`, or a whole value in its place. */
export async function evaluateCorrection<T>(
  arrival: Arrival,
  terms: Terms<T>,
  inputs: RuleInputs,
  base: Base,
): Promise<Evaluated<T>> {
  const target = new CorrectionTarget(terms, base);
  const verdict = await evaluate(arrival, { ...terms, target }, inputs);
  const applied = target.applied.find(({ fit }) =>
    verdict.ok ? fit.ok && fit.value === verdict.value : fit.aligned === verdict.partial,
  );
  const cause =
    (verdict.ok ? undefined : whyUnusable(verdict)) ??
    (applied && target.patchesSeen > 1 ? "it has more than one patch" : undefined) ??
    (applied && !verdict.ok && mayMiscount(applied.operations)
      ? "it counts items in a list that it has changed"
      : undefined);
  if (cause !== undefined)
    return {
      arrival: { ...arrival, form: arrival.form ?? "patch" },
      verdict: unchanged(verdict, cause, base),
    };
  return applied
    ? { arrival: { ...arrival, form: "patch" }, verdict, patched: toJson(applied.fit.aligned) }
    : { arrival, verdict };
}

function whyUnusable({ failure, issues }: Rejected): string | undefined {
  if (UNREAD.includes(failure)) return issues[0]?.message;
  return issues.find((issue) => issue.code === UNUSED_CORRECTION || isHiddenByReading(issue))?.message;
}

/** The value stands as it was, and so do its issues. */
function unchanged(verdict: Verdict<unknown>, cause: string, { draft, failure, issues }: Base): Rejected {
  return {
    ok: false,
    failure: !verdict.ok && UNREAD.includes(verdict.failure) ? verdict.failure : failure,
    issues: [
      { code: UNUSED_CORRECTION, path: [], message: `the correction was not used: ${cause}` },
      ...issues,
    ],
    repairs: verdict.repairs,
    partial: JSON.parse(draft),
  };
}
