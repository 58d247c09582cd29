import type { AttemptEvent } from "#core";
import { condenseIssues, recordAttempt, type Standing } from "#engine";
import type { Execution } from "../node/execution.js";
import type { Visit } from "./visit.js";

/** A visit as `guards` keeps it. `events` are the attempts of this execution, which are not yet redacted. */
export function storeVisit(
  execution: Execution,
  standing: Standing<unknown>,
  events: readonly AttemptEvent[],
): Visit {
  const { id, rev, item, open, definition } = execution;
  const { redact } = definition.options;
  const { status, draft } = standing;
  const issues = "issues" in standing ? standing.issues : undefined;
  return {
    v: 1,
    id,
    status,
    attempts: redact
      ? [...(open?.attempts ?? []), ...events.map((event) => recordAttempt(event, redact))]
      : standing.attempts,
    ...(issues && { issues: condenseIssues(issues, redact) }),
    rev,
    ...(item !== undefined && { item }),
    // A draft is what the model wrote or it is absent, so one that redaction would change is left out.
    ...(draft !== undefined && (!redact || redact(draft) === draft) && { draft }),
  };
}
