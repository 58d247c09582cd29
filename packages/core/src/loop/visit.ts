import { decide, spent } from "../decide.js";
import { evaluate } from "../evaluate.js";
import { condenseIssues } from "../feedback/condense-issues.js";
import { renderFeedback } from "../feedback/render-feedback.js";
import type { Arrival } from "../reply/arrival.js";
import { applyRules } from "../rules/apply-rules.js";
import { toJson } from "../text/to-json.js";
import type { Progress, Status } from "../types/attempt-record.js";
import type { Issue } from "../types/issue.js";
import type { Verdict } from "../types/verdict.js";
import { type Attempt, nextAttempt } from "./attempt.js";
import type { AttemptEvent, AttemptReport } from "./attempt-event.js";
import { warnOfLostItems } from "./lost-items.js";
import type { Plan } from "./options.js";
import { recordAttempt } from "./record-attempt.js";
import { OUT_OF_TIME, withinTime } from "./within-time.js";

/** One call of a guarded function, or one visit to a guarded node. */
export interface Visit<T> extends Plan<T> {
  readonly node: string;
  readonly id: string;
  readonly signal: AbortSignal | undefined;
  readonly context: () => unknown;
  readonly ask: (attempt: Attempt, signal: AbortSignal, progress: Progress) => Promise<Arrival>;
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
  | (Progress & { readonly status: "ok"; readonly value: T })
  | Stopped;

export interface Step<T> {
  readonly standing: Standing<T>;
  /** Absent when time ran out before there was a verdict. */
  readonly event?: AttemptEvent<T>;
}

/** Checks the input. It is the application's own data, so nothing in it is repaired or aligned. */
export async function beginVisit<T>(visit: Visit<T>, input: unknown): Promise<Standing<T>> {
  const fit = await visit.input?.target.validate(input);
  let issues = fit?.ok === false ? fit.issues : [];
  if (fit?.ok && visit.input?.rules.length) {
    const signal = visit.signal ?? new AbortController().signal;
    const verdict = await applyRules(fit, visit.input.rules, (await visit.context()) as never, signal);
    if (!verdict.ok) issues = verdict.issues;
  }
  if (issues.length === 0) return { status: "retry", attempts: [] };
  return { status: "invalid-input", attempts: [], issues: condenseIssues(issues) };
}

/** Decides anew about a stored visit, since the policy may have changed while it waited. */
export function resumeVisit<T>({ policy }: Plan<T>, { attempts, draft }: Progress): Standing<T> {
  const status = decide(attempts, policy);
  return status === "retry" || status === "ok" ? { status: "retry", attempts, draft } : { status, attempts };
}

/** Asks once, evaluates the reply and decides what follows. */
export async function takeAttempt<T>(visit: Visit<T>, progress: Progress): Promise<Step<T>> {
  const { output, policy } = visit;
  const attempt = nextAttempt(progress, policy.maxAttempts, output.format);
  const started = performance.now();
  const timeLeft = policy.timeBudgetMs - spent(progress.attempts, "ms");
  const result = await withinTime(timeLeft, visit.signal, async (signal) => {
    const arrival = await visit.ask(attempt, signal, progress);
    signal.throwIfAborted();
    return { arrival, verdict: await evaluate(arrival, output, { context: visit.context, signal }) };
  });
  if (result === OUT_OF_TIME) {
    const message = `the time budget of ${policy.timeBudgetMs} ms ran out during attempt ${attempt.number}`;
    return {
      standing: {
        status: "timeout",
        attempts: progress.attempts,
        issues: [{ code: "timeout", path: [], message }],
      },
    };
  }

  const { arrival, verdict } = result;
  const report = toReport(arrival, verdict, progress, Math.round(performance.now() - started));
  const standing = standAfter(report, verdict, progress, visit);
  const event: AttemptEvent<T> = {
    ...report,
    node: visit.node,
    visit: visit.id,
    contract: output.name,
    ...(verdict.ok && { value: verdict.value }),
    status: decide(standing.attempts, policy),
    feedback: standing.status === "retry" ? renderFeedback(standing, output.format) : "",
  };
  return { standing, event };
}

function toReport<T>(
  arrival: Arrival,
  verdict: Verdict<T>,
  { attempts }: Progress,
  ms: number,
): AttemptReport {
  const { text: reply, finish, tokens } = arrival;
  const call = { number: attempts.length + 1, reply, finish, repairs: verdict.repairs, ms, tokens };
  return verdict.ok
    ? { ...call, issues: [], warnings: [...verdict.warnings, ...warnOfLostItems(verdict.value, attempts)] }
    : { ...call, failure: verdict.failure, issues: verdict.issues, warnings: [], partial: verdict.partial };
}

function standAfter<T>(
  report: AttemptReport,
  verdict: Verdict<T>,
  progress: Progress,
  plan: Plan<T>,
): Standing<T> {
  const attempts = [...progress.attempts, recordAttempt(report)];
  if (verdict.ok) return { status: "ok", attempts, value: verdict.value };
  const status = decide(attempts, plan.policy) as "retry" | Stopped["status"];
  if (status !== "retry") return { status, attempts, partial: verdict.partial };
  const wasRead =
    (verdict.failure === "schema" || verdict.failure === "rule") && verdict.partial !== undefined;
  if (!wasRead) return { status, attempts };
  return { status, attempts, draft: plan.output.format === "text" ? report.reply : toJson(verdict.partial) };
}
