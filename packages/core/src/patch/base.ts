import type { Progress } from "../types/attempt-record.js";
import type { Issue } from "../types/issue.js";
import type { Failure } from "../types/verdict.js";

export const UNUSED_CORRECTION = "unused-correction";

/** The value that a patch is to, as JSON, and what is wrong with it. */
export interface Base {
  readonly draft: string;
  readonly failure: Failure;
  readonly issues: readonly Issue[];
  /** Otherwise the whole value was. */
  readonly wasPatchAsked: boolean;
  /** A patch may remove only items that had an issue. Not so once the question has changed. */
  readonly mustKeepItems?: boolean;
}

/** The JSON that the next attempt is asked to patch. With none, as when redaction kept it from being stored, it rewrites. */
export function valueToPatch({ attempts, draft }: Progress): string | undefined {
  return attempts.at(-1)?.patchable ? draft : undefined;
}

/** Also when a rewrite is asked for after a patch: models repeat themselves, and a lenient schema would take the patch. */
export function baseOf({ attempts, draft }: Progress): Base | undefined {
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
