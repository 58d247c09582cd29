import { MAX_ISSUES } from "../feedback/condense-issues.js";
import type { AttemptReport } from "../loop/attempt-event.js";
import { isContainer } from "../repair/same-value.js";
import type { Progress } from "../types/attempt-record.js";
import { operationsIn } from "./operations.js";

export const UNUSED_CORRECTION = "unused-correction";

/** At the top of a value, these say that it is the wrong thing altogether. */
const BEYOND_PATCHING = ["wrong-type", "schema-echo", "no-known-key", UNUSED_CORRECTION];

/** Whether a value that was read and rejected is one to ask a patch for. */
export function isPatchable({ issues, partial, form }: AttemptReport): boolean {
  return (
    form !== "tool-call" &&
    isContainer(partial) &&
    // A patch could not be told from such a value.
    operationsIn(partial) === undefined &&
    // Feedback must name every place.
    issues.length <= MAX_ISSUES &&
    !issues.some(({ code, path }) => path.length === 0 && BEYOND_PATCHING.includes(code))
  );
}

/** The JSON that the next attempt is asked to patch. With none, as when redaction kept it from being stored, it rewrites. */
export function valueToPatch({ attempts, draft }: Progress): string | undefined {
  return attempts.at(-1)?.patchable ? draft : undefined;
}
