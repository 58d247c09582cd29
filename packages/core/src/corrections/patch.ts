import { evaluate } from "../contract/evaluate.js";
import { MAX_ISSUES } from "../feedback/condense-issues.js";
import { renderFeedback } from "../feedback/render-feedback.js";
import { fromPointer, toPointer } from "../json/paths.js";
import { isContainer } from "../json/same-value.js";
import { PLACEHOLDER, printable, toJson } from "../json/text.js";
import type { ModelReply } from "../reply/model-reply.js";
import type { AttemptReport, Progress } from "../types/attempt-record.js";
import type { Issue, Rejected, Verdict } from "../types/verdict.js";
import {
  type Check,
  type Corrected,
  type CorrectionKind,
  isHiddenByReading,
  isInDoubt,
  UNUSED_CORRECTION,
} from "./correction.js";
import { operationsIn, type PatchBase, PatchTarget } from "./patch-target.js";
import { rewrite } from "./rewrite.js";

/** At the top of a value, these say that it is the wrong thing altogether. */
const BEYOND_PATCHING = ["wrong-type", "schema-echo", "no-known-key", UNUSED_CORRECTION];
const UNREAD = ["empty", "no-json", "syntax", "ambiguous", "truncated", "too-large"];

/** Asks for a JSON Patch to the last value, and for the whole value where a patch cannot serve. */
export const patch: CorrectionKind = {
  mark: (report) => (isPatchable(report) ? { ...report, patchable: true } : report),
  prepare(progress, format) {
    const base = baseOf(progress);
    if (!base && progress.attempts.at(-1)?.form !== "patch") return undefined;
    if (base?.wasPatchAsked) {
      return {
        feedback: renderFeedback(progress, ({ issues }) => askForPatch(issues), toPointer),
        quoted: base.draft,
        asksForWholeValue: false,
        flags: { wantsPatch: true },
        evaluate: (reply, check) => evaluatePatch(reply, check, base),
      };
    }
    return {
      ...rewrite(progress, format),
      feedback: renderFeedback(progress, () => "Reply with the whole corrected JSON alone, not a patch."),
      ...(base && { evaluate: (reply, check) => evaluatePatch(reply, check, base) }),
    };
  },
};

/**
 * Also when a rewrite is asked for after a patch: models repeat themselves, and a lenient schema would take the patch.
 * With no draft, as when redaction kept it from being stored, there is nothing to patch.
 */
function baseOf({ attempts, draft }: Progress): PatchBase | undefined {
  const last = attempts.at(-1);
  if (draft === undefined || !last?.failure || last.sentBackBy) return undefined;
  if (!last.patchable && last.form !== "patch") return undefined;
  return {
    draft,
    failure: last.failure,
    wasPatchAsked: last.patchable === true,
    issues: last.issues.filter(({ code }) => code !== UNUSED_CORRECTION),
  };
}

/** Whether a value that was read and rejected is one to ask a patch for. */
function isPatchable(report: AttemptReport): boolean {
  const { issues, partial, form } = report;
  return (
    form !== "tool-call" &&
    isContainer(partial) &&
    // A patch could not be told from such a value.
    operationsIn(partial) === undefined &&
    // Feedback must name every place.
    issues.length <= MAX_ISSUES &&
    !issues.some(({ code }) => code === "more") &&
    // The items that were lost are not in the value to patch.
    !issues.some(({ code }) => code === "fewer-items") &&
    // The parser that threw would throw for a patch too.
    !issues.some(({ code }) => code === "client-parse-error") &&
    !issues.some(({ code, path }) => path.length === 0 && BEYOND_PATCHING.includes(code)) &&
    !isInDoubt(report)
  );
}

/** Evaluates a reply that may be a patch to `base`, or a whole value in its place. */
async function evaluatePatch<T>(
  reply: ModelReply,
  { contract, inputs, mustKeepItems }: Check<T>,
  base: PatchBase,
): Promise<Corrected<T>> {
  const target = new PatchTarget(contract, { ...base, mustKeepItems });
  const verdict = await evaluate(reply, { ...contract, target }, inputs);
  const applied = target.applied.find(({ result }) =>
    verdict.ok ? result.ok && result.value === verdict.value : result.aligned === verdict.partial,
  );
  const cause =
    (verdict.ok ? undefined : whyUnusable(verdict)) ??
    (applied && target.patchesSeen > 1 ? "it has more than one patch" : undefined) ??
    (applied && !verdict.ok && mayMiscount(applied.operations)
      ? "it counts items in a list that it has changed"
      : undefined);
  if (cause !== undefined)
    return { reply: { ...reply, form: reply.form ?? "patch" }, verdict: unchanged(verdict, cause, base) };
  return applied
    ? { reply: { ...reply, form: "patch" }, verdict, merged: toJson(applied.result.aligned) }
    : { reply, verdict };
}

function whyUnusable({ failure, issues }: Rejected): string | undefined {
  if (UNREAD.includes(failure)) return issues[0]?.message;
  return issues.find((issue) => issue.code === UNUSED_CORRECTION || isHiddenByReading(issue))?.message;
}

/** The value stands as it was, and so do its issues. */
function unchanged(
  verdict: Verdict<unknown>,
  cause: string,
  { draft, failure, issues }: PatchBase,
): Rejected {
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

/** Models forget that removing item 3 makes item 7 item 6. If such a patch fails the contract, what it leaves is nothing to build on. */
function mayMiscount(operations: readonly unknown[]): boolean {
  const lowestShift = new Map<string, number>();
  for (const { op, path } of operations as readonly { op: string; path: string }[]) {
    const steps = fromPointer(path);
    const listAt = (depth: number): string => toPointer(steps.slice(0, depth));
    if (steps.some((step, depth) => Number(step) > (lowestShift.get(listAt(depth)) ?? Infinity))) return true;
    const index = Number(steps.at(-1));
    if (index >= 0 && (op === "remove" || op === "add")) lowestShift.set(listAt(-1), index);
  }
  return false;
}

/** With a patch to fill in. Asked only for "a JSON Patch", a small model writes the value again. */
function askForPatch(issues: readonly Issue[]): string {
  const operations = new Set(issues.filter(({ path }) => path.length > 0).map(operationFor));
  if (operations.size === 0)
    return `Do not write the JSON again. Reply with a JSON Patch alone, in this form:\n[${operationFor({ code: "", path: ["field"] })}]`;
  return `Do not write the JSON again. Fill in or change this JSON Patch, and reply with it alone:\n[${[...operations].join(", ")}]`;
}

function operationFor({ code, path }: Pick<Issue, "code" | "path">): string {
  const pointer = printable(JSON.stringify(toPointer(path)));
  if (code === "unknown-key") return `{"op": "remove", "path": ${pointer}}`;
  if (code === "stray-key") return `{"op": "move", "from": ${pointer}, "path": <the right place>}`;
  return `{"op": "${code === "missing" ? "add" : "replace"}", "path": ${pointer}, "value": ${PLACEHOLDER}}`;
}
