import type { AttemptEvent } from "#core";
import { condenseIssues, type Redact, type VisitState } from "#engine";
import { storedAttempt } from "../state/redaction.js";
import { digestOf, type Visit } from "../state/visit.js";
import type { Execution } from "./execution.js";
import type { Attempts } from "./make-attempts.js";

/** A visit as `guards` keeps it. */
export function storeVisit({ execution, visitState, events, version }: Attempts): Visit {
  const { id, rev, item, open, definition } = execution;
  const { redact } = definition.options;
  const contract = definition.plan.output.name;
  const issues = "issues" in visitState ? visitState.issues : undefined;
  const attempts = redact
    ? [...(open?.attempts ?? []), ...events.map((event) => storedAttempt(event, definition))]
    : visitState.attempts;
  const draft = attempts.at(-1)?.redacted ? undefined : draftToKeep(execution, visitState, events.at(-1));
  return {
    v: 1,
    id,
    status: visitState.status,
    ...(contract !== undefined && { contract }),
    attempts,
    ...(issues && { issues: condenseIssues(issues, redact) }),
    rev,
    ...(item !== undefined && { item }),
    ...storableDraft(draft, redact),
    ...(open?.written && visitState.status !== "ok" && { written: open.written }),
    ...(open?.reviewedBy && { reviewedBy: open.reviewedBy }),
    ...(open?.notes && { notes: open.notes }),
    ...(open?.placeholders && { placeholders: open.placeholders }),
    ...(visitState.status === "ok" && { digest: digestOf(visitState.value) }),
    ...(version !== undefined && { version }),
  };
}

/** History holds only the start of a long reply, or its changes to a value, and a retry, a critic or a review needs the whole. */
function draftToKeep(
  { writer }: Execution,
  { status, attempts, draft }: VisitState<unknown>,
  last: AttemptEvent | undefined,
): string | undefined {
  if (status === "retry") return draft;
  if (status !== "ok") return writer?.isReviewed ? draft : undefined;
  return writer?.canBeReopened ? (draft ?? (attempts.at(-1)?.clipped ? last?.reply : undefined)) : undefined;
}

/** A draft is what the model wrote or it is absent, so one that redaction would change is left out. */
export function storableDraft(draft: string | undefined, redact: Redact | undefined): Pick<Visit, "draft"> {
  return draft !== undefined && (!redact || redact(draft) === draft) ? { draft } : {};
}
