// What a node's `redact` means for its visits: what is stored, and what a retry goes on from.
import type { AttemptEvent, AttemptRecord, Issue } from "#core";
import {
  condenseIssues,
  keysShownBy,
  placeholdersInIssues,
  type Plan,
  type Progress,
  recordAttempt,
  type Redact,
  withholdIssues,
} from "#engine";
import { slotOf, type Visit } from "./visit.js";

/** A contract's schema, whose keys are no secret, and the `redact` that goes with it. */
export interface Redacting {
  readonly options: { readonly redact?: Redact | undefined };
  readonly plan: Plan<unknown>;
}

/** The words of rules and critics that a stored attempt lacks. Held in memory, for as long as the record is. */
const unstored = new WeakMap<AttemptRecord, readonly Issue[]>();

/** From the event, since the loop's own record is clipped already, and a cut may have split a secret. */
export function storedAttempt(
  event: AttemptEvent,
  { options, plan }: Redacting,
  inheritsSecret = false,
): AttemptRecord {
  const record = recordAttempt(event, options.redact, { schema: plan.output.target, inheritsSecret });
  if (record.redacted && event.failure === "rule") unstored.set(record, condenseIssues(event.issues));
  return record;
}

/** Issues that were found later about an attempt's value, as they are stored. */
export function storedIssues(
  issues: readonly Issue[],
  about: Pick<AttemptRecord, "reply" | "redacted">,
  { options, plan }: Redacting,
  bySchema = false,
): Issue[] {
  const showKey = keysShownBy(about.reply, plan.output.target);
  return condenseIssues(
    about.redacted ? withholdIssues(issues, { showKey, bySchema }) : issues,
    options.redact,
  );
}

/** An accepted attempt, turned into one that a critic has rejected. */
export function objectedTo(
  accepted: AttemptRecord,
  critic: string,
  issues: readonly Issue[],
  definition: Redacting,
): AttemptRecord {
  const stored = storedIssues(issues, accepted, definition);
  const record: AttemptRecord = { ...accepted, failure: "rule", issues: stored, sentBackBy: critic };
  if (accepted.redacted) {
    unstored.set(record, condenseIssues(issues));
    return record;
  }
  const placeholders = placeholdersInIssues(issues, definition.options.redact, accepted.reply);
  return placeholders.length > 0 ? { ...record, placeholders } : record;
}

/** A stored visit as its retry sees it: with the words that were not stored, unless it comes from a checkpoint. */
export function withUnstoredIssues(visit: Progress): Progress {
  const attempts = visit.attempts.map((record) => ({
    ...record,
    issues: unstored.get(record) ?? record.issues,
  }));
  return { ...visit, attempts };
}

/** All that `redact` has put into this visit, and into those that a reviewer has had done again. */
export function placeholdersOf(visit: Visit | undefined): string[] {
  const inReplies = visit?.attempts.flatMap(({ placeholders = [] }) => placeholders) ?? [];
  return [...new Set([...(visit?.placeholders ?? []), ...inReplies])];
}

/** The node's name with its item's key, for errors and traces. */
export function shownSlot({
  node,
  item,
  definition: { options },
}: {
  readonly node: string;
  readonly item: string | undefined;
  readonly definition: Redacting;
}): string {
  return slotOf(node, item && options.redact ? options.redact(item) : item);
}
