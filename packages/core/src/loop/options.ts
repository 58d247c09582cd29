import {
  type AgreeOptions,
  type AgreePlan,
  expectList,
  type ListOptions,
  type ListPlan,
  type ListSource,
  planAgreement,
  planList,
} from "./several/options.js";
import type { CompiledContract, SchemaOrContract } from "../contract/contract.js";
import { compileContract } from "../contract/define-contract.js";
import { type CorrectionName, expectCorrection } from "../corrections/choose-correction.js";
import type { MaybePromise } from "../types/maybe-promise.js";
import { expectKnownOptions, expectOneOf, expectPositive } from "../types/misuse.js";
import { type Failure, FAILURES } from "../types/verdict.js";
import type { AttemptEvent } from "./attempt-event.js";
import { isStop, type Policy } from "./decide.js";

/** The options that `guard` and `guardedNode` share. */
export interface LoopOptions<Input, T, Context, Runtime, Source extends ListSource = string> {
  /** What a reply must be: a schema, or a contract from `defineContract`. */
  readonly output: SchemaOrContract<T, Context>;
  /**
   * A schema or a contract for the input. If it fails, no model is called and the status is `invalid-input`.
   */
  readonly input?: SchemaOrContract<unknown, Context>;
  /**
   * Gives what the rules get as their second argument. By default they get the input: in a node, the state.
   */
  readonly context?: (input: Input, runtime: Runtime) => MaybePromise<NoInfer<Context>>;
  /** The most attempts to make, the first included. Default 3. */
  readonly maxAttempts?: number;
  /**
   * The most milliseconds to spend over all attempts, rules included. Running out aborts the call in flight,
   * with the status `timeout`. By default there is no limit.
   */
  readonly timeBudgetMs?: number;
  /**
   * The tokens to spend over all attempts. No attempt begins once they are spent, but a reply that is
   * accepted over budget is kept. By default there is no limit.
   */
  readonly tokenBudget?: number;
  /** The failures that earn a retry. By default all but `refused`, `clarify` and `denied`. */
  readonly retryOn?: readonly Failure[];
  /**
   * What a retry is asked for: `"rewrite"`, the whole reply again, or `"patch"`, a JSON Patch to the last
   * value. Default `"rewrite"`.
   */
  readonly correction?: CorrectionName;
  /** Asks several times, and accepts a value only when enough samples agree. */
  readonly agree?: AgreeOptions<NoInfer<T>>;
  /** Reads a list that is too long for one reply, from pieces of its source. */
  readonly list?: ListOptions<Input, Source>;
  /**
   * Called after each attempt with the whole reply, for logs and metrics. It is awaited, and its error
   * propagates.
   */
  readonly onAttempt?: (event: AttemptEvent<NoInfer<T>>) => unknown;
}

/** Requires `context` when the input is not what the rules take. An input not yet inferred is `unknown`. */
export type ContextCheck<Input, Context> = unknown extends Input
  ? unknown
  : [Input] extends [Context]
    ? unknown
    : { readonly context: unknown };

/** The options, checked once when a function is wrapped. */
export interface Plan<T> {
  readonly output: CompiledContract<T>;
  readonly input: CompiledContract<unknown> | undefined;
  readonly policy: Policy & {
    /** After these failures a `retryVia` node runs, so the retry need not bring back the same rows. */
    readonly newQuestionAfter?: readonly Failure[];
  };
  readonly correction: CorrectionName;
  readonly agree?: AgreePlan | undefined;
  readonly list?: ListPlan | undefined;
}

const LOOP_OPTIONS = [
  "output",
  "input",
  "context",
  "maxAttempts",
  "timeBudgetMs",
  "tokenBudget",
  "retryOn",
  "correction",
  "agree",
  "list",
  "onAttempt",
];

/** `owner` is the function that was given the options; `more` are the names that only it takes. */
export function makePlan<T>(
  owner: string,
  fn: unknown,
  options: Omit<LoopOptions<never, T, never, never, ListSource>, "context">,
  more: readonly string[],
): Plan<T> {
  if (typeof fn !== "function") throw new TypeError(`${owner} takes the function that asks the model first.`);
  expectKnownOptions(owner, options, [...LOOP_OPTIONS, ...more]);
  const {
    correction = "rewrite",
    maxAttempts = 3,
    timeBudgetMs = Infinity,
    tokenBudget = Infinity,
    retryOn = FAILURES.filter((failure) => !isStop(failure)),
  } = options;
  if (!Number.isInteger(maxAttempts) || maxAttempts < 1) {
    throw new TypeError(
      `maxAttempts counts the first attempt, so it is a whole number from 1, not ${maxAttempts}.`,
    );
  }
  expectPositive("timeBudgetMs", timeBudgetMs);
  expectPositive("tokenBudget", tokenBudget);
  if (!Array.isArray(retryOn)) throw new TypeError("retryOn must be a list of failures.");
  for (const failure of retryOn) expectOneOf("Each entry of retryOn", failure, FAILURES);
  const output = compileContract(options.output, "output");
  if (options.agree !== undefined && options.list !== undefined)
    throw new TypeError("list and agree cannot be used together. Leave one out.");
  const plan = {
    correction,
    agree: options.agree === undefined ? undefined : planAgreement(options.agree),
    list: options.list === undefined ? undefined : planList(options.list),
    input: options.input === undefined ? undefined : compileContract(options.input, "input"),
    policy: { maxAttempts, timeBudgetMs, tokenBudget, retryOn },
  };
  return withOutput(plan, output);
}

/** Checks that the other options suit this contract. */
export function withOutput<T>(plan: Omit<Plan<T>, "output">, output: CompiledContract<T>): Plan<T> {
  expectCorrection(plan.correction, output.format);
  if (plan.list) expectList(plan.list, output);
  return { ...plan, output };
}
