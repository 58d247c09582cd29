import { condenseIssues } from "../feedback/condense-issues.js";
import { replyFromError } from "../reply/client-error.js";
import type { ModelReply } from "../reply/model-reply.js";
import { readReturned } from "../reply/read-returned.js";
import type { AttemptRecord, Status } from "../types/attempt-record.js";
import { type MaybePromise, once } from "../types/maybe-promise.js";
import { type Attempt, nextQuestion, takeAttempt } from "./attempt.js";
import { GuardError } from "./guard-error.js";
import { type ContextCheck, type LoopOptions, makePlan } from "./options.js";
import { beginVisit, type VisitSetup } from "./visit.js";

export interface CallOptions {
  readonly signal?: AbortSignal | undefined;
}

export interface GuardRuntime {
  readonly attempt: Attempt;
  /** Aborts when the caller's signal does, or when the time budget runs out. */
  readonly signal: AbortSignal;
}

export interface GuardOptions<Input, T, Context = Input, Fallback = never>
  extends LoopOptions<Input, T, Context, CallOptions> {
  /** Names the function in errors and events. By default the contract's name, or the function's. */
  readonly name?: string;
  /** Gives a fallback in place of the throw. */
  readonly onFail?: (error: GuardError, input: Input) => MaybePromise<Fallback>;
}

export type GuardResult<T> = { readonly attempts: readonly AttemptRecord[] } & (
  | { readonly status: "ok"; readonly value: T; readonly error?: undefined }
  | { readonly status: Exclude<Status, "ok">; readonly value?: undefined; readonly error: GuardError }
);

type CallArguments<Input> = undefined extends Input
  ? [input?: Input, options?: CallOptions]
  : [input: Input, options?: CallOptions];

export interface Guarded<Input, T, Fallback = never> {
  /** The accepted value. Otherwise what `onFail` gives, or a `GuardError` is thrown. */
  (...args: CallArguments<Input>): Promise<T | Fallback>;
  /** Never throws for a bad reply, and does not call `onFail`. */
  readonly safe: (...args: CallArguments<Input>) => Promise<GuardResult<T>>;
}

/** Wraps a function that asks a model, and calls it again with feedback until a reply is accepted. */
export function guard<T, Input, Context, Fallback = never>(
  fn: (input: Input, runtime: GuardRuntime) => unknown,
  options: GuardOptions<Input, T, Context, Fallback> & ContextCheck<NoInfer<Input>, NoInfer<Context>>,
): Guarded<Input, T, NoInfer<Fallback>> {
  const plan = makePlan("guard", fn, options, ["name", "onFail"]);
  const node = options.name ?? plan.output.name ?? (fn.name || "guard");

  async function ask(input: Input, runtime: GuardRuntime): Promise<ModelReply> {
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
    let visitState = await beginVisit(visit, input);
    while (visitState.status === "retry") {
      const question = nextQuestion(visitState, visit);
      const { attempt } = question;
      const settled = await takeAttempt(visit, question, (signal) => ask(input, { attempt, signal }));
      if (settled.event) await options.onAttempt?.(settled.event);
      visitState = settled.visitState;
    }
    const { attempts } = visitState;
    return visitState.status === "ok"
      ? { status: "ok", attempts, value: visitState.value }
      : {
          status: visitState.status,
          attempts,
          error: new GuardError({
            ...visitState,
            node,
            issues: visitState.issues && condenseIssues(visitState.issues),
          }),
        };
  }

  async function guarded(input: Input, callOptions?: CallOptions): Promise<T | Fallback> {
    const result = await safe(input, callOptions);
    if (result.status === "ok") return result.value;
    if (options.onFail) return options.onFail(result.error, input);
    throw result.error;
  }

  return Object.assign(guarded, { safe }) as Guarded<Input, T, Fallback>;
}
