import { marksOf } from "../corrections/choose-correction.js";
import { condenseIssue, condenseIssues, condensePath, type Redact } from "../feedback/condense-issues.js";
import {
  type KeyNames,
  keysShownBy,
  placeholdersIn,
  placeholdersInIssues,
  redactReply,
  tellsNothingOf,
  WITHHELD,
  withholdIssues,
} from "../feedback/redaction.js";
import { clip, toJson } from "../json/text.js";
import { recordLists } from "../lost-rows/check-lists.js";
import type { AttemptRecord, AttemptReport, SubVisitLabel } from "../types/attempt-record.js";
import type { RepairCode } from "../types/repair-codes.js";
import type { Issue, Repair } from "../types/verdict.js";

const MAX_REPLY = 2000;
const MAX_REPAIRS = 20;

interface Secrecy {
  /** The contract's schema, whose keys are no secret. */
  readonly schema?: KeyNames | undefined;
  /** The attempt may hold an earlier reply's secret, in a spelling that `redact` does not know. */
  readonly inheritsSecret?: boolean;
}

/**
 * Cuts an attempt down to what history keeps. Redaction comes first, so that no cut splits a secret.
 * When it changes the reply, nothing else that comes from the reply is kept.
 */
export function recordAttempt(
  report: AttemptReport,
  given?: Redact,
  { schema, inheritsSecret }: Secrecy = {},
): AttemptRecord {
  const { number, failure, ms, tokens } = report;
  const redactText: Redact = given ?? ((text) => text);
  const shown = inheritsSecret ? WITHHELD : given ? redactReply(report.reply, given) : report.reply;
  const redacted = shown !== report.reply;
  const reply = clip(shown, MAX_REPLY);
  const showKey = keysShownBy(shown, schema);
  const redact: Redact = redacted ? (key) => redactText(showKey(key)) : redactText;
  // A person must be able to read a rule's question, or why it said no.
  const isForPerson = redacted && !inheritsSecret && (failure === "clarify" || failure === "denied");
  const mayShow = isForPerson
    ? tellsNothingOf(`${report.reply} ${toJson(report.partial)}`, shown)
    : undefined;
  const kept = (all: readonly Issue[]): readonly Issue[] =>
    redacted ? withholdIssues(all, { showKey, bySchema: failure === "schema", mayShow }) : all;
  const [issues, warnings] = [kept(report.issues), kept(report.warnings)];
  const marks = redacted ? undefined : marksOf(report);
  // Of a reply, those in the part that is stored, since no one sees the rest.
  const placeholders = redacted
    ? placeholdersIn(shown.slice(0, MAX_REPLY), report.reply)
    : placeholdersInIssues(issues, given, report.reply);
  return {
    number,
    ...labelOf(report),
    ...(failure && { failure }),
    // A correction of single places needs each of them, so like issues are not folded.
    issues: marks
      ? issues.map((issue) => condenseIssue(issue, redactText))
      : condenseIssues(issues, redactText),
    ...(warnings.length > 0 && { warnings: condenseIssues(warnings, redactText) }),
    repairs: condenseRepairs(report.repairs, redact),
    reply,
    ...(reply !== report.reply && { clipped: true }),
    ...(redacted && { redacted }),
    ...(placeholders.length > 0 && { placeholders }),
    ...(report.finish && { finish: report.finish }),
    ...(report.form && { form: report.form }),
    ...marks,
    ...recordLists(report),
    ms,
    ...(tokens !== undefined && { tokens }),
  };
}

export function labelOf({ sample, part, recheck }: SubVisitLabel): SubVisitLabel {
  return {
    ...(sample !== undefined && { sample }),
    ...(part !== undefined && { part }),
    ...(recheck && { recheck }),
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
