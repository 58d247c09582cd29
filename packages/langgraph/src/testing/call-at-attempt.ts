import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import type { Failure, Issue } from "#core";
import { nextAttempt, recordAttempt } from "#engine";
import { withMessages } from "../model/attempt-messages.js";
import { definitionOf } from "../node/definition.js";
import type { GuardedRuntime } from "../node/options.js";

export interface AttemptSetup {
  /** Default 2: the first retry. */
  readonly number?: number;
  /** By default the guarded node's `maxAttempts`, or 3. */
  readonly max?: number;
  /** What was wrong with each earlier attempt. */
  readonly issues?: readonly (string | (Partial<Issue> & Pick<Issue, "message">))[];
  /** Default `"schema"`. */
  readonly failure?: Failure;
  /** What the model replied in each earlier attempt. */
  readonly reply?: string;
  /** More for the function's second argument, such as `context`. */
  readonly config?: LangGraphRunnableConfig;
}

/**
 * Calls a node's function once, as it would be called at that attempt, and gives back what it returns,
 * unchecked. It takes the bare function or the guarded node.
 */
export async function callAtAttempt<State>(
  node: (state: State, runtime: GuardedRuntime) => unknown,
  state: State,
  { number = 2, max, issues = [], failure = "schema", reply = "", config }: AttemptSetup = {},
): Promise<unknown> {
  const definition = definitionOf(node);
  const last = max ?? definition?.plan.policy.maxAttempts ?? Math.max(3, number);
  if (!Number.isInteger(number) || number < 1 || number > last) {
    throw new RangeError(`callAtAttempt: number must be from 1 to ${last}, not ${number}.`);
  }
  const found = issues.map((issue) => ({
    code: failure,
    path: [],
    ...(typeof issue === "string" ? { message: issue } : issue),
  }));
  const attempts = Array.from({ length: number - 1 }, (_, index) =>
    recordAttempt({ number: index + 1, reply, failure, issues: found, warnings: [], repairs: [], ms: 0 }),
  );
  const attempt = withMessages(nextAttempt({ attempts }, last, definition?.plan.output.format ?? "json"), {
    attempts,
  });
  return (definition?.fn ?? node)(state, {
    ...config,
    signal: config?.signal ?? new AbortController().signal,
    attempt,
  });
}
