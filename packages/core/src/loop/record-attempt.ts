import { condenseIssue, condenseIssues, condensePath, type Redact } from "../feedback/condense-issues.js";
import { redactingQuotes } from "../feedback/redact-quotes.js";
import { clip } from "../text/clip.js";
import type { AttemptRecord } from "../types/attempt-record.js";
import type { Repair, RepairCode } from "../types/repair.js";
import type { AttemptReport } from "./attempt-event.js";
import { recordLists } from "./lost-items.js";

const MAX_REPLY = 2000;
const MAX_REPAIRS = 20;

/** Cuts an attempt down to what history keeps. Redaction comes first, so that no cut splits a secret. */
export function recordAttempt(report: AttemptReport, own?: Redact): AttemptRecord {
  const redact: Redact = own ? redactingQuotes(own, report) : (text) => text;
  const { number, failure, issues, warnings, patchable, ms, tokens } = report;
  const reply = clip(own ? own(report.reply) : report.reply, MAX_REPLY);
  return {
    number,
    ...(failure && { failure }),
    // A patch needs each place, so like issues are not folded.
    issues: patchable ? issues.map((issue) => condenseIssue(issue, redact)) : condenseIssues(issues, redact),
    ...(warnings.length > 0 && { warnings: condenseIssues(warnings, redact) }),
    repairs: condenseRepairs(report.repairs, redact),
    reply,
    ...(reply !== report.reply && { clipped: true }),
    ...(report.finish && { finish: report.finish }),
    ...(report.form && { form: report.form }),
    ...(patchable && { patchable }),
    ...recordLists(report, redact),
    ms,
    ...(tokens !== undefined && { tokens }),
  };
}

function condenseRepairs(repairs: readonly Repair[], redact: Redact): Repair[] {
  const unlisted = new Map<RepairCode, number>();
  for (const { code, count = 1 } of repairs.slice(MAX_REPAIRS))
    unlisted.set(code, (unlisted.get(code) ?? 0) + count);
  return [
    ...repairs
      .slice(0, MAX_REPAIRS)
      .map((repair) => (repair.path ? { ...repair, path: condensePath(repair.path, redact) } : repair)),
    ...Array.from(unlisted, ([code, count]) => ({ code, count })),
  ];
}
