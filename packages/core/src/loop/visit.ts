import type { Evaluation, RuleInputs } from "../contract/evaluate.js";
import type { CheckedReply } from "../lost-rows/shown-value.js";
import type { ModelReply } from "../reply/model-reply.js";
import type { Progress, Status } from "../types/attempt-record.js";
import type { MaybePromise } from "../types/target.js";
import type { Accepted, Issue } from "../types/verdict.js";
import type { Origin } from "./attempt-event.js";
import { type Budget, OUT_OF_TIME, withinTime } from "./budget.js";
import { checkInput } from "./check-input.js";
import { decide } from "./decide.js";
import type { Plan } from "./options.js";

/** A turn's verdict names its tool calls, so that the lists in each are held to those of earlier attempts. */
export type TurnVerdict<T> = Evaluation<T> & {
  readonly calls?: readonly CheckedReply[];
};

/** One call of a guarded function, or one visit to a guarded node. */
export interface VisitSetup<T> extends Plan<T>, Origin {
  readonly node: string;
  readonly item?: string | undefined;
  readonly id: string;
  readonly signal: AbortSignal | undefined;
  /** For one of several visits that draw on the same time and tokens. By default a visit has them to itself. */
  readonly sharedBudget?: Budget;
  /** For a reply that `output` alone does not cover, such as an agent's tool calls. */
  readonly evaluate?: ((reply: ModelReply, inputs: RuleInputs) => MaybePromise<TurnVerdict<T>>) | undefined;
}

export interface Stopped extends Progress {
  readonly status: Exclude<Status, "ok">;
  /** Why, when it is not the last attempt that says so. */
  readonly issues?: readonly Issue[];
  readonly partial?: unknown;
}

/** Where a visit stands. */
export type VisitState<T> =
  | (Progress & { readonly status: "retry" })
  | (Progress & { readonly status: "ok"; readonly value: T; readonly verdict: Accepted<T> })
  | Stopped;

export async function beginVisit<T>(visit: VisitSetup<T>, input: unknown): Promise<VisitState<T>> {
  const contract = visit.input;
  if (!contract) return { status: "retry", attempts: [] };
  const issues = await withinTime(visit.policy.timeBudgetMs, visit.signal, (signal) =>
    checkInput(input, contract, { context: visit.context, signal }),
  );
  if (issues === OUT_OF_TIME) return timedOut(visit, { attempts: [] }, "while the input was checked");
  return issues ? { status: "invalid-input", attempts: [], issues } : { status: "retry", attempts: [] };
}

/** Decides anew about a stored visit, since the policy may have changed while it waited. */
export function resumeVisit<T>({ policy }: Plan<T>, { attempts, draft }: Progress): VisitState<T> {
  const status = decide(attempts, policy);
  return status === "retry" || status === "ok"
    ? { status: "retry", attempts, draft }
    : { status, attempts, draft };
}

export function timedOut<T>({ policy }: Plan<T>, { attempts }: Progress, when: string): Stopped {
  const timeout = {
    code: "timeout",
    path: [],
    message: `the time budget of ${policy.timeBudgetMs} ms ran out ${when}`,
  };
  return { status: "timeout", attempts, issues: [timeout] };
}
