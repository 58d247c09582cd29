import type { Terms } from "../contract/contract.js";
import { type Decision, decide, type Policy, spent } from "../decide.js";
import { evaluate, type RuleInputs } from "../evaluate.js";
import { renderFeedback } from "../feedback/render-feedback.js";
import { type Evaluated, evaluateCorrection } from "../patch/evaluate-correction.js";
import { baseOf, UNUSED_CORRECTION } from "../patch/base.js";
import type { Arrival } from "../reply/arrival.js";
import type { Progress, Status } from "../types/attempt-record.js";
import type { Issue } from "../types/issue.js";
import type { MaybePromise } from "../types/target.js";
import type { Accepted, Verdict } from "../types/verdict.js";
import { type Attempt, nextAttempt } from "./attempt.js";
import { type AttemptEvent, type AttemptReport, type Origin, withOrigin } from "./attempt-event.js";
import { checkInput } from "./check-input.js";
import { withDraft } from "./draft.js";
import { checkLists, listsOwed } from "./lost-items.js";
import type { Plan } from "./options.js";
import { recordAttempt } from "./record-attempt.js";
import type { CheckedReply } from "./shown-value.js";
import { OUT_OF_TIME, withinTime } from "./within-time.js";

/** A turn's verdict names its tool calls, so that the lists in each are held to those of earlier attempts. */
export type TurnVerdict<T> = Verdict<T> & {
  readonly aligned?: unknown;
  readonly calls?: readonly CheckedReply[];
};

/** One call of a guarded function, or one visit to a guarded node. */
export interface VisitSetup<T> extends Plan<T>, Origin {
  readonly node: string;
  readonly item?: string | undefined;
  readonly id: string;
  readonly signal: AbortSignal | undefined;
  readonly notes?: Progress["notes"];
  /** For a reply that `output` alone does not cover, such as an agent's tool calls. */
  readonly evaluate?: ((arrival: Arrival, inputs: RuleInputs) => MaybePromise<TurnVerdict<T>>) | undefined;
}

export interface Stopped extends Progress {
  readonly status: Exclude<Status, "ok">;
  /** Why, when it is not the last attempt that says so. */
  readonly issues?: readonly Issue[];
  readonly partial?: unknown;
}

/** Where a visit stands. */
export type Standing<T> =
  | (Progress & { readonly status: "retry" })
  | (Progress & { readonly status: "ok"; readonly value: T; readonly verdict: Accepted<T> })
  | Stopped;

export interface Step<T> {
  readonly standing: Standing<T>;
  /** Absent when time ran out before there was a verdict. */
  readonly event?: AttemptEvent<T>;
}

export async function beginVisit<T>(visit: VisitSetup<T>, input: unknown): Promise<Standing<T>> {
  const terms = visit.input;
  if (!terms) return { status: "retry", attempts: [] };
  const issues = await withinTime(visit.policy.timeBudgetMs, visit.signal, (signal) =>
    checkInput(input, terms, { context: visit.context, signal }),
  );
  if (issues === OUT_OF_TIME) return timedOut(visit, { attempts: [] }, "while the input was checked");
  return issues ? { status: "invalid-input", attempts: [], issues } : { status: "retry", attempts: [] };
}

/** Decides anew about a stored visit, since the policy may have changed while it waited. */
export function resumeVisit<T>({ policy }: Plan<T>, { attempts, draft }: Progress): Standing<T> {
  const status = decide(attempts, policy);
  return status === "retry" || status === "ok"
    ? { status: "retry", attempts, draft }
    : { status, attempts, draft };
}

/** Asks once, evaluates the reply and decides what follows. */
export async function takeAttempt<T>(
  visit: VisitSetup<T>,
  progress: Progress,
  ask: (attempt: Attempt, signal: AbortSignal) => Promise<Arrival>,
): Promise<Step<T>> {
  const { output, policy, notes } = visit;
  const attempt = nextAttempt({ ...progress, notes }, policy.maxAttempts, output.format);
  const started = performance.now();
  const timeLeft = policy.timeBudgetMs - spent(progress.attempts, "ms");
  const result = await withinTime(timeLeft, visit.signal, async (signal) => {
    const arrival = await ask(attempt, signal);
    signal.throwIfAborted();
    const keepAligned = arrival.form === "tool-call";
    return evaluateFor(visit, progress, arrival, { context: visit.context, signal, keepAligned });
  });
  if (result === OUT_OF_TIME)
    return { standing: timedOut(visit, progress, `during attempt ${attempt.number}`) };

  const { arrival, verdict, patched, lists } = result;
  const { report, draft = patched } = withDraft(
    {
      ...toReport(arrival, verdict, progress, Math.round(performance.now() - started)),
      ...(lists && { lists }),
    },
    visit,
  );
  const standing = standAfter(report, verdict, { attempts: progress.attempts, draft }, policy);
  const event: AttemptEvent<T> = {
    ...report,
    node: visit.node,
    item: visit.item,
    visit: visit.id,
    contract: output.name,
    ...(verdict.ok && { value: verdict.value }),
    status: standing.status as Decision,
    feedback: standing.status === "retry" ? renderFeedback({ ...standing, notes }, output.format) : "",
  };
  return { standing, event: withOrigin(event, visit) };
}

async function evaluateFor<T>(
  visit: VisitSetup<T>,
  progress: Progress,
  arrival: Arrival,
  inputs: RuleInputs,
): Promise<Evaluated<T> & Pick<AttemptReport, "lists">> {
  const { output } = visit;
  const owed = listsOwed(progress.attempts, visit);
  const asked = owed.length > 0 ? { ...inputs, keepAligned: true } : inputs;
  const base = baseOf(progress);
  const evaluated: Evaluated<T> = base
    ? await evaluateCorrection(arrival, output, asked, { ...base, mustKeepItems: owed.length > 0 })
    : { arrival, verdict: await (visit.evaluate?.(arrival, asked) ?? evaluate(arrival, output, asked)) };
  let verdict: TurnVerdict<T> = evaluated.verdict;
  if (verdict.ok && owed.length === 0) return evaluated;

  // A correction that was not used has left the value, and so what is owed, as it was.
  const isUnused = !verdict.ok && verdict.issues.some(({ code }) => code === UNUSED_CORRECTION);
  const isOtherReply = isUnused || (visit.evaluate && arrival.form === "tool-call");
  const own = isOtherReply ? [] : [{ arrival, terms: output as Terms<unknown>, verdict }];
  const { issues, warnings, lists } = await checkLists(verdict.calls ?? own, owed);
  verdict = withFindings(verdict, issues, warnings);
  return { ...evaluated, verdict, ...(!verdict.ok && lists.length + owed.length > 0 && { lists }) };
}

/** Adds what only the visit can find, since it knows the earlier attempts. */
function withFindings<T>(verdict: TurnVerdict<T>, issues: Issue[], warnings: Issue[]): TurnVerdict<T> {
  if (!verdict.ok) return { ...verdict, issues: [...issues, ...verdict.issues] };
  if (issues.length === 0) return { ...verdict, warnings: [...verdict.warnings, ...warnings] };
  return { ok: false, failure: "rule", issues, repairs: verdict.repairs, partial: verdict.aligned };
}

function timedOut<T>({ policy }: Plan<T>, { attempts }: Progress, when: string): Stopped {
  const timeout = {
    code: "timeout",
    path: [],
    message: `the time budget of ${policy.timeBudgetMs} ms ran out ${when}`,
  };
  return { status: "timeout", attempts, issues: [timeout] };
}

function toReport<T>(
  arrival: Arrival,
  verdict: Verdict<T>,
  { attempts }: Progress,
  ms: number,
): AttemptReport {
  const { text: reply, finish, tokens, form } = arrival;
  const call = { number: attempts.length + 1, reply, finish, form, repairs: verdict.repairs, ms, tokens };
  return verdict.ok
    ? { ...call, issues: [], warnings: verdict.warnings }
    : { ...call, failure: verdict.failure, issues: verdict.issues, warnings: [], partial: verdict.partial };
}

function standAfter<T>(
  report: AttemptReport,
  verdict: Verdict<T>,
  { attempts: earlier, draft }: Progress,
  policy: Policy,
): Standing<T> {
  const attempts = [...earlier, recordAttempt(report)];
  if (verdict.ok) return { status: "ok", attempts, value: verdict.value, verdict, draft };
  const status = decide(attempts, policy) as "retry" | Stopped["status"];
  return status === "retry"
    ? { status, attempts, draft }
    : { status, attempts, draft, partial: verdict.partial };
}
