import type { CompiledContract } from "../contract/contract.js";
import { evaluate, type Evaluation } from "../contract/evaluate.js";
import { chooseCorrection, withDraft } from "../corrections/choose-correction.js";
import { type Corrected, type Correction, UNUSED_CORRECTION } from "../corrections/correction.js";
import { checkLists, listsOwed } from "../lost-rows/check-lists.js";
import type { ModelReply } from "../reply/model-reply.js";
import type { AttemptRecord, AttemptReport, Progress } from "../types/attempt-record.js";
import type { Issue, Verdict } from "../types/verdict.js";
import { type AttemptEvent, withOrigin } from "./attempt-event.js";
import { Budget, OUT_OF_TIME, withinTime } from "./budget.js";
import { decide, type Decision, type Policy, type Spent } from "./decide.js";
import type { Plan } from "./options.js";
import { labelOf, recordAttempt } from "./record-attempt.js";
import {
  type Stopped,
  type SubVisit,
  timedOut,
  type TurnVerdict,
  type VisitSetup,
  type VisitState,
} from "./visit.js";

/** The attempt that is about to be made, as the guarded function sees it. */
export interface Attempt<Source = string> {
  /** Which attempt this is, counted from 1. */
  readonly number: number;
  /** The most attempts that may be made: the option `maxAttempts`. */
  readonly max: number;
  /** How many attempts may follow this one. */
  readonly remaining: number;
  /** Whether this attempt follows an earlier one. */
  readonly isRetry: boolean;
  /** Whether this is the last attempt that `maxAttempts` allows. Use it to switch to a stronger model. */
  readonly isFinal: boolean;
  /** The earlier attempts of this visit. */
  readonly history: readonly AttemptRecord[];
  /** What was wrong with the last attempt; empty at first. */
  readonly issues: readonly Issue[];
  /**
   * What was wrong with the last attempt, as text to add to the prompt; empty at first. A request for a patch
   * begins with the value to patch.
   */
  readonly feedback: string;
  /** Whether `feedback` asks for a JSON Patch, in which case the schema must not constrain the reply. */
  readonly wantsPatch: boolean;
  /** Under `agree`, which sample this is. Counted from 1. */
  readonly sample: number;
  /** Under `list`, the piece of the source that this call is about. Put it in the prompt in place of the whole. */
  readonly source: Source;
}

/** What the next attempt asks, and from what. */
export interface Question {
  readonly progress: Progress;
  readonly correction: Correction;
  readonly attempt: Attempt<never>;
  readonly subVisit: SubVisit | undefined;
}

export interface Settled<T> {
  readonly visitState: VisitState<T>;
  /** Absent when time ran out before there was a verdict. */
  readonly event?: AttemptEvent<T>;
}

type Answered<T> = Corrected<T> & Pick<AttemptReport, "lists">;

/** Asks once, evaluates the reply and decides what follows. Every caller makes its attempts here. */
export async function takeAttempt<T>(
  visit: VisitSetup<T>,
  question: Question,
  ask: (signal: AbortSignal, abort: (reason: unknown) => void) => Promise<ModelReply>,
): Promise<Settled<T>> {
  const { progress, attempt } = question;
  const budget = visit.sharedBudget ?? new Budget(progress.attempts);
  const started = performance.now();
  const answered = await withinTime(budget.timeLeft(visit.policy), visit.signal, async (signal, abort) => {
    const reply = await ask(signal, abort);
    // `ask` may abort a call whose reply it has already rejected.
    if (!reply.rejected) signal.throwIfAborted();
    return evaluateReply(visit, question, reply, signal);
  });
  if (answered === OUT_OF_TIME)
    return { visitState: timedOut(visit, progress, `during attempt ${attempt.number}`) };
  const plain = toReport(answered, attempt.number, Math.round(performance.now() - started));
  const report = visit.subVisit ? { ...plain, ...labelOf(visit.subVisit) } : plain;
  return settle(visit, progress, answered, report, budget.charge(report));
}

export function nextQuestion(
  progress: Progress,
  plan: Pick<Plan<unknown>, "correction"> & {
    readonly output: Pick<CompiledContract<unknown>, "format">;
    readonly policy: Pick<Policy, "maxAttempts">;
    readonly subVisit?: SubVisit | undefined;
  },
): Question {
  const correction = chooseCorrection(progress, plan.output.format, plan.correction);
  const { feedback, quoted, flags } = correction;
  const [number, max] = [progress.attempts.length + 1, plan.policy.maxAttempts];
  const attempt = Object.freeze({
    number,
    max,
    remaining: Math.max(0, max - number),
    isRetry: number > 1,
    isFinal: number >= max,
    history: [...progress.attempts],
    issues: [...(progress.attempts.at(-1)?.issues ?? [])],
    // It must stand without the conversation.
    feedback: quoted === undefined ? feedback : `Your last reply was:\n${quoted}\n${feedback}`,
    wantsPatch: false,
    sample: plan.subVisit?.sample ?? 1,
    get source() {
      plan.subVisit?.onSourceRead?.();
      return plan.subVisit?.source as never;
    },
    ...flags,
  });
  return { progress, correction, attempt, subVisit: plan.subVisit };
}

/** The contract's verdict, and then what only the visit can find: rows that an earlier attempt had. */
async function evaluateReply<T>(
  visit: VisitSetup<T>,
  { progress, correction }: Question,
  given: ModelReply,
  signal: AbortSignal,
): Promise<Answered<T>> {
  const { output: contract, context } = visit;
  const owed = listsOwed(progress.attempts, visit.policy.newQuestionAfter);
  const corrected = await correction.evaluate(given, {
    contract,
    inputs: {
      context,
      signal,
      keepAligned: given.form === "tool-call" || owed.length > 0 || visit.agree !== undefined,
    },
    mustKeepItems: owed.length > 0,
    evaluateWhole: visit.evaluate ?? ((whole, inputs) => evaluate(whole, contract, inputs)),
  });
  const { reply, verdict }: { reply: ModelReply; verdict: TurnVerdict<T> } = corrected;
  if (verdict.ok && owed.length === 0) return corrected;

  // A correction that was not used has left the value, and so what is owed, as it was.
  const isUnused = !verdict.ok && verdict.issues.some(({ code }) => code === UNUSED_CORRECTION);
  const isOtherReply = isUnused || (visit.evaluate && given.form === "tool-call");
  const own = isOtherReply
    ? []
    : [{ reply: given, contract: contract as CompiledContract<unknown>, verdict }];
  // Whoever asks for bad items to be set aside is not served by a retry that drops them.
  const keepsFaulty = (visit.list?.setAside ?? 0) > 0;
  const { issues, warnings, lists } = await checkLists(verdict.calls ?? own, owed, keepsFaulty);
  const held = withFindings(withAdvice(verdict, visit.subVisit?.afterCut), issues, warnings);
  return { ...corrected, reply, verdict: held, ...(!held.ok && lists.length + owed.length > 0 && { lists }) };
}

function withAdvice<T>(verdict: Evaluation<T>, afterCut: string | undefined): Evaluation<T> {
  if (verdict.ok || verdict.failure !== "truncated" || !afterCut) return verdict;
  return { ...verdict, issues: verdict.issues.map((issue) => ({ ...issue, suggestion: afterCut })) };
}

function withFindings<T>(verdict: Evaluation<T>, issues: Issue[], warnings: Issue[]): Evaluation<T> {
  if (!verdict.ok) return { ...verdict, issues: [...issues, ...verdict.issues] };
  if (issues.length === 0) return { ...verdict, warnings: [...verdict.warnings, ...warnings] };
  return { ok: false, failure: "rule", issues, repairs: verdict.repairs, partial: verdict.aligned };
}

function toReport<T>({ reply, verdict, lists }: Answered<T>, number: number, ms: number): AttemptReport {
  const { text, finish, tokens, form } = reply;
  const call = { number, reply: text, finish, form, repairs: verdict.repairs, ms, tokens };
  if (verdict.ok) return { issues: [], warnings: verdict.warnings, ...call };
  const { failure, issues, partial } = verdict;
  return { ...call, failure, issues, warnings: [], partial, ...(lists && { lists }) };
}

/** Records the attempt, and has `decide` say what follows. */
function settle<T>(
  visit: VisitSetup<T>,
  { attempts: earlier, notes }: Progress,
  { reply, verdict, merged }: Answered<T>,
  plain: AttemptReport,
  spent: Spent,
): Settled<T> {
  const { output, correction, policy } = visit;
  const { report, draft = merged } = withDraft(plain, output.format, correction);
  const progress = { attempts: [...earlier, recordAttempt(report)], draft };
  const isHalved = visit.subVisit?.canBeHalved && report.failure === "truncated";
  const status = isHalved ? "retry" : decideAfter(reply, progress.attempts, policy, spent);
  const event: AttemptEvent<T> = {
    node: visit.node,
    item: visit.item,
    visit: visit.id,
    contract: output.name,
    ...report,
    ...(verdict.ok && { value: verdict.value }),
    status,
    feedback:
      status === "retry" && !isHalved
        ? chooseCorrection({ ...progress, notes }, output.format, correction).feedback
        : "",
  };
  return { visitState: stateAfter(status, progress, verdict), event: withOrigin(event, visit) };
}

function decideAfter(
  { endsVisit }: ModelReply,
  attempts: readonly AttemptRecord[],
  policy: Policy,
  spent: Spent,
): Decision {
  if (typeof endsVisit === "string") return endsVisit;
  return decide(attempts, endsVisit ? { ...policy, retryOn: [] } : policy, spent);
}

function stateAfter<T>(status: Decision, progress: Progress, verdict: Verdict<T>): VisitState<T> {
  if (verdict.ok) return { status: "ok", ...progress, value: verdict.value, verdict };
  if (status === "retry") return { status, ...progress };
  return { status: status as Stopped["status"], ...progress, partial: verdict.partial };
}
