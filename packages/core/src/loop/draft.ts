import { isPatchable } from "../patch/is-patchable.js";
import { toJson } from "../text/to-json.js";
import { isHiddenByReading } from "../validate/is-hidden-by-reading.js";
import type { AttemptReport } from "./attempt-event.js";
import type { Plan } from "./options.js";

/** What the next attempt starts from: the value that was read, and whether it is asked to patch that. */
export function withDraft<T>(
  report: AttemptReport,
  { output, correction }: Plan<T>,
): { report: AttemptReport; draft: string | undefined } {
  if (report.partial === undefined) return { report, draft: undefined };
  const draft = output.format === "text" ? report.reply : draftOf(report);
  const patchable = correction === "patch" && draft !== undefined && isPatchable(report);
  return { report: patchable ? { ...report, patchable } : report, draft };
}

function draftOf({ failure, issues, partial, form }: AttemptReport): string | undefined {
  const wasRead = form === "patch" || ((failure === "schema" || failure === "rule") && form !== "prose");
  return wasRead && !issues.some(isHiddenByReading) ? toJson(partial) : undefined;
}
