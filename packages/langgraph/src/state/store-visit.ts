import { condenseIssues, type Redact, recordAttempt } from "#engine";
import type { Attempts } from "../node/make-attempts.js";
import { digestOf } from "./digest.js";
import type { Visit } from "./visit.js";

/** A visit as `guards` keeps it. */
export function storeVisit({ execution, standing, events, version }: Attempts): Visit {
  const { id, rev, item, open, definition } = execution;
  const { into, redact } = definition.options;
  const contract = definition.plan.output.name;
  const issues = "issues" in standing ? standing.issues : undefined;
  // After a patch, history lacks the value, and with such an `into` a critic cannot read it back from state.
  const needsDraft =
    standing.status === "retry" ||
    execution.writer?.isReviewed ||
    (standing.status === "ok" && typeof into === "function");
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
    ...(needsDraft && storableDraft(standing.draft, redact)),

    ...(open?.notes && { notes: open.notes }),
    ...(standing.status === "ok" && { digest: digestOf(standing.value) }),
    ...(version !== undefined && { version }),
  };
}

/** A draft is what the model wrote or it is absent, so one that redaction would change is left out. */
export function storableDraft(draft: string | undefined, redact: Redact | undefined): Pick<Visit, "draft"> {
  return draft !== undefined && (!redact || redact(draft) === draft) ? { draft } : {};
}
