import { condenseIssues } from "../feedback/condense-issues.js";
import { replyFromError } from "../reply/client-error.js";
import type { ModelReply } from "../reply/model-reply.js";
import { readReturned } from "../reply/read-returned.js";
import type { AttemptRecord, Status } from "../types/attempt-record.js";
import { type MaybePromise, once } from "../types/maybe-promise.js";
import { advanceVisit } from "./advance-visit.js";
import { type Attempt, nextQuestion, takeAttempt } from "./attempt.js";
import { GuardError } from "./guard-error.js";
import { type ContextCheck, type LoopOptions, makePlan } from "./options.js";
import type { ListSource } from "./several/options.js";
import type { Caller } from "./several/sub-visits.js";
import { beginVisit, type SetAsideItem, type Stopped, type VisitSetup, type VisitState } from "./visit.js";

/** The second argument of a call to a guarded function. */
export interface CallOptions {
  /** Cancels the call, with the attempt in flight. */
  readonly signal?: AbortSignal | undefined;
}

/** The second argument of the function that you give to `guard`. */
export interface GuardRuntime<Source = string> {
  /** Which attempt this is, and the feedback on the last one to add to the prompt. */
  readonly attempt: Attempt<Source>;
  /**
   * Pass it to the model's client. It aborts when the caller's signal does, or when the time budget runs out.
   */
  readonly signal: AbortSignal;
}

/** How `guard` checks and retries. Only `output` is required. */
export interface GuardOptions<Input, T, Context = Input, Fallback = never, Source extends ListSource = string>
  extends LoopOptions<Input, T, Context, CallOptions, Source> {
  /** Names the function in errors and events. By default the contract's name, or the function's. */
  readonly name?: string;
  /** Gives a fallback value when no reply is accepted. Without it, the call throws `GuardError`. */
  readonly onFail?: (error: GuardError, input: Input) => MaybePromise<Fallback>;
}

/** What `safe()` gives: the value or the error, with every attempt. Check `status` first. */
export type GuardResult<T> = {
  /** Every attempt, oldest first. */
  readonly attempts: readonly AttemptRecord[];
} & (
  | {
      /** The whole value was accepted. */
      readonly status: "ok";
      /** The accepted value. */
      readonly value: T;
      /** Absent when the status is `ok`. */
      readonly error?: undefined;
      /** Absent unless the status is `incomplete`. */
      readonly setAside?: undefined;
    }
  | {
      /** Under `list.setAside`: the value was accepted without some of its items. */
      readonly status: "incomplete";
      /** The value without those items. */
      readonly value: T;
      /** What a plain call would have thrown. */
      readonly error: GuardError;
      /** The items that were taken out. */
      readonly setAside: readonly SetAsideItem[];
    }
  | {
      /** Why there is no value. */
      readonly status: Exclude<Status, "ok" | "incomplete">;
      /** Absent unless the status is `ok` or `incomplete`. */
      readonly value?: undefined;
      /** What a plain call would have thrown. */
      readonly error: GuardError;
      /** Absent unless the status is `incomplete`. */
      readonly setAside?: undefined;
    }
);

/** `errorOf` makes the error of a visit that did not end well. */
export function toResult<T>(ended: VisitState<T>, errorOf: (stopped: Stopped) => GuardError): GuardResult<T> {
  if (ended.status === "ok") return { status: "ok", attempts: ended.attempts, value: ended.value };
  const { status, rest } = ended as Stopped;
  const error = errorOf(ended as Stopped);
  const kept = rest && { value: rest.verdict.value, setAside: rest.setAside };
  return { status, attempts: error.attempts, error, ...kept } as GuardResult<T>;
}

type CallArguments<Input> = undefined extends Input
  ? [input?: Input, options?: CallOptions]
  : [input: Input, options?: CallOptions];

/** What `guard` gives: your function, with checks and retries around it. */
export interface Guarded<Input, T, Fallback = never> {
  /** Gives the accepted value. If there is none, it gives what `onFail` does, or throws `GuardError`. */
  (...args: CallArguments<Input>): Promise<T | Fallback>;
  /**
   * Makes the same call, but gives a result with a `status`. It never throws for a bad reply, and does not
   * call `onFail`.
   */
  readonly safe: (...args: CallArguments<Input>) => Promise<GuardResult<T>>;
}

/**
 * Wraps a function that asks a model, and calls it again with feedback until a reply is accepted. It needs no
 * framework.
 *
 * @example
 * const triage = guard(
 *   (ticket: string, { attempt, signal }) => callModel(`${ticket}\n${attempt.feedback}`, signal),
 *   { output: z.object({ team: z.enum(["billing", "delivery"]) }) },
 * );
 * const { team } = await triage("I was charged twice.");
 */
export function guard<T, Input, Context, Fallback = never, Source extends ListSource = string>(
  fn: (input: Input, runtime: GuardRuntime<Source>) => unknown,
  options: GuardOptions<Input, T, Context, Fallback, Source> & ContextCheck<NoInfer<Input>, NoInfer<Context>>,
): Guarded<Input, T, NoInfer<Fallback>> {
  const plan = makePlan("guard", fn, options, ["name", "onFail"]);
  const node = options.name ?? plan.output.name ?? (fn.name || "guard");

  async function ask(input: Input, runtime: GuardRuntime<Source>): Promise<ModelReply> {
    try {
      return readReturned(await fn(input, runtime), plan.output.target);
    } catch (error) {
      const reply = replyFromError(error);
      if (!reply) throw error;
      return reply;
    }
  }

  async function safe(input: Input, { signal }: CallOptions = {}): Promise<GuardResult<T>> {
    const visit: VisitSetup<T> = {
      ...plan,
      node,
      id: crypto.randomUUID(),
      signal,
      context: once(() => (options.context ? options.context(input, { signal }) : input)),
    };
    const caller: Caller<T> = {
      input,
      visitState: await beginVisit(visit, input),
      attempt(setup, progress) {
        const question = nextQuestion(progress, setup);
        return takeAttempt(setup, question, (signal) => ask(input, { attempt: question.attempt, signal }));
      },
      report: (event) => options.onAttempt?.(event),
    };
    while (caller.visitState.status === "retry") await advanceVisit(visit, caller);
    return toResult(
      caller.visitState,
      (stopped) =>
        new GuardError({ ...stopped, node, issues: stopped.issues && condenseIssues(stopped.issues) }),
    );
  }

  async function guarded(input: Input, callOptions?: CallOptions): Promise<T | Fallback> {
    const result = await safe(input, callOptions);
    if (result.status === "ok") return result.value;
    if (options.onFail) return options.onFail(result.error, input);
    throw result.error;
  }

  return Object.assign(guarded, { safe }) as Guarded<Input, T, Fallback>;
}
