import { findRetraction } from "../read/choose/find-retraction.js";
import { MAX_ISSUES } from "../feedback/condense-issues.js";
import type { AttemptReport } from "../loop/attempt-event.js";
import { isContainer } from "../read/repair/same-value.js";
import { UNUSED_CORRECTION } from "./base.js";
import { operationsIn } from "./operations.js";

/** At the top of a value, these say that it is the wrong thing altogether. */
const BEYOND_PATCHING = ["wrong-type", "schema-echo", "no-known-key", UNUSED_CORRECTION];

/** Whether a value that was read and rejected is one to ask a patch for. */
export function isPatchable(report: AttemptReport): boolean {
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

/** The reply has another value too, or takes this one back. A patch would hide that. */
function isInDoubt({ reply, repairs, form, partial }: AttemptReport): boolean {
  const valueEnd = Math.max(reply.lastIndexOf("}"), reply.lastIndexOf("]")) + 1;
  const hasOther = form !== "patch" && repairs.some(({ code }) => code === "other-value");
  return hasOther || findRetraction(reply, valueEnd, partial) !== undefined;
}
