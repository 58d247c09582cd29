import type { AttemptEvent, AttemptRecord, Issue } from "#core";
import { condenseIssues, type Redact, type Stopped, type VisitState } from "#engine";
import { storedAttempt, storedIssues } from "../state/redaction.js";
import { digestOf, type Version, type Visit } from "../state/visit.js";
import type { Execution } from "./execution.js";
import type { Proposal } from "./proposal.js";
import type { MadeAttempt } from "./streamed-attempt.js";

/** What one execution has done. */
export interface Attempts {
  readonly execution: Execution;
  visitState: VisitState<unknown>;
  /** Those of this execution. */
  readonly events: AttemptEvent[];
  readonly version: Version | undefined;
  /** The attempt that settled the last step. */
  decisive?: MadeAttempt | undefined;
  /** What the function returned for it. */
  proposal?: Proposal | undefined;
}

/** The verdict on the value that a visit hands on, if it hands on any. */
export function whatIsWritten({ visitState, execution }: Attempts): Stopped["rest"] {
  if (visitState.status === "ok") return { verdict: visitState.verdict, setAside: [] };
  return execution.writer?.takesIncomplete ? (visitState as Stopped).rest : undefined;
}

/** A visit as `guards` keeps it. */
export function storeVisit({ execution, visitState, events, version }: Attempts): Visit {
  const { id, rev, item, open, definition } = execution;
  const { redact } = definition.options;
  const contract = definition.plan.output.name;
  const { issues, candidates, ms, list } = visitState as Stopped;
  const attempts = redact ? redactedAttempts(execution, events) : visitState.attempts;
  const isInPieces = attempts.some(({ part }) => part !== undefined);
  const isRedacted = holdsSecret(execution, attempts);
  const isShown = (text: string): boolean => !isRedacted && (!redact || redact(text) === text);
  const goesOn =
    visitState.status === "retry" || (visitState.status === "ok" && execution.writer?.canBeReopened);
  const stored = (issue: Issue): Issue[] =>
    OUR_OWN_WORDS.includes(issue.code)
      ? [issue]
      : storedIssues([issue], { reply: "", redacted: isRedacted }, definition);
  const draft = isRedacted ? undefined : draftToKeep(execution, visitState, events.at(-1));
  return {
    v: 1,
    id,
    status: visitState.status,
    ...(contract !== undefined && { contract }),
    attempts,
    ...(issues && { issues: condenseIssues(isRedacted ? issues.flatMap(stored) : issues, redact) }),
    ...(candidates && execution.writer?.isReviewed && { candidates: candidates.filter(isShown) }),
    ...(goesOn && ms !== undefined && { ms }),
    ...(goesOn && list && textsOf(list).every(isShown) && { list }),
    ...(isInPieces && definition.plan.list && { listAt: definition.plan.list.at.join(".") }),
    rev,
    ...(item !== undefined && { item }),
    ...storableDraft(draft, redact),
    ...(open?.written && visitState.status !== "ok" && { written: open.written }),
    ...(open?.reviewedBy && { reviewedBy: open.reviewedBy }),
    ...(open?.notes && { notes: open.notes }),
    ...(open?.placeholders && { placeholders: open.placeholders }),
    // Nothing looks at an accepted item again: actions, critics and approvals follow a whole node.
    ...(visitState.status === "ok" && item === undefined && { digest: digestOf(visitState.value) }),
    ...(version !== undefined && { version }),
  };
}

function redactedAttempts({ open, definition }: Execution, events: readonly AttemptEvent[]): AttemptRecord[] {
  const attempts = [...(open?.attempts ?? [])];
  let hasSecret = attempts.some(({ redacted }) => redacted);
  for (const event of events) {
    // The issues of a joined list may quote any of its pieces.
    const record = storedAttempt(event, definition, hasSecret && event.recheck === true);
    hasSecret ||= record.redacted === true;
    attempts.push(record);
  }
  return attempts;
}

/** Whether what the visit has come to may hold a secret. If it is made of several replies, it may hold any one's. */
export function holdsSecret(
  { definition: { plan } }: Execution,
  attempts: readonly AttemptRecord[],
): boolean {
  const isOfSeveral = (plan.agree ?? plan.list) !== undefined;
  return (isOfSeveral ? attempts : attempts.slice(-1)).some(({ redacted }) => redacted);
}

/** The codes of a visit's own issues that quote no reply. */
const OUR_OWN_WORDS = ["limit", "timeout", "error", "too-few-samples"];

/** Whether a visit can go on from what `guards` would keep of it. Pieces that hold a secret are not kept. */
export function canBeStored(attempts: Attempts): boolean {
  return (
    !attempts.visitState.list ||
    !attempts.execution.definition.options.redact ||
    storeVisit(attempts).list !== undefined
  );
}

function textsOf({ pieces, fields }: NonNullable<Visit["list"]>): string[] {
  return [...pieces, fields].flatMap((piece) => [
    piece?.value ?? "",
    piece?.draft ?? "",
    JSON.stringify(piece?.aside ?? []),
  ]);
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
