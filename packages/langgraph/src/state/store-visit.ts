import type { AttemptEvent } from "#core";
import { condenseIssues, type Redact, recordAttempt, type Standing } from "#engine";
import type { Execution } from "../node/execution.js";
import type { Attempts } from "../node/make-attempts.js";
import { digestOf } from "./digest.js";
import type { Visit } from "./visit.js";

/** A visit as `guards` keeps it. */
export function storeVisit({ execution, standing, events, version }: Attempts): Visit {
  const { id, rev, item, open, definition } = execution;
  const { redact } = definition.options;
  const contract = definition.plan.output.name;
  const issues = "issues" in standing ? standing.issues : undefined;
  return {
    v: 1,
    id,
    status: standing.status,
    ...(contract !== undefined && { contract }),
    // From the events, since the loop's own records are clipped already, and a cut may have split a secret.
    attempts: redact
      ? [...(open?.attempts ?? []), ...events.map((event) => recordAttempt(event, redact))]
      : standing.attempts,
    ...(issues && { issues: condenseIssues(issues, redact) }),
    rev,
    ...(item !== undefined && { item }),
    ...storableDraft(draftToKeep(execution, standing, events.at(-1)), redact),
    ...(open?.written && standing.status !== "ok" && { written: open.written }),
    ...(open?.notes && { notes: open.notes }),
    ...(standing.status === "ok" && { digest: digestOf(standing.value) }),
    ...(version !== undefined && { version }),
  };
}

/** History holds only the start of a long reply, or a patch, and a retry, a critic or a review needs the whole. */
function draftToKeep(
  { writer }: Execution,
  { status, attempts, draft }: Standing<unknown>,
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
