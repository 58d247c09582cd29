import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import type { Failure, Issue } from "#core";
import { evaluate, nextQuestion, recordAttempt, withDraft } from "#engine";
import { withMessages } from "../messages/attempt-messages.js";
import { contextOf, type Definition, definitionOf, withChosenOutput } from "../node/definition.js";
import type { GuardedRuntime } from "../node/options.js";

/** Which attempt `callAtAttempt` stages, and what went wrong before it. */
export interface AttemptSetup {
  /** The attempt to make, counted from 1. Default 2: the first retry. */
  readonly number?: number;
  /**
   * The limit that `attempt.isFinal` goes by. By default the guarded node's `maxAttempts`; for a bare
   * function 3, or `number` if that is more.
   */
  readonly max?: number;
  /** What was wrong with each earlier attempt. By default, what the guarded node finds wrong with `reply`. */
  readonly issues?: readonly (string | (Partial<Issue> & Pick<Issue, "message">))[];
  /**
   * How the earlier attempts failed. Default `"schema"`. For a guarded node without `issues`, it is worked
   * out from `reply` instead.
   */
  readonly failure?: Failure;
  /** What the model replied in each earlier attempt. Default `""`. */
  readonly reply?: string;
  /** More for the function's second argument, such as `context`. */
  readonly config?: LangGraphRunnableConfig;
}

type Faults = Pick<AttemptSetup, "failure" | "issues"> & { readonly partial?: unknown };

/**
 * Lets you test a retry's prompt. It calls a node's function once, as it would be called at that attempt, and
 * gives back what it returns, unchecked. It takes the bare function or the guarded node.
 *
 * @example
 * await callAtAttempt(triage, { ticket: "I was charged twice." }, { number: 2, reply: '{"team": "x"}' });
 * console.log(scripted.prompts[0]?.at(-1)?.text); // The feedback that the scripted model was sent.
 */
export async function callAtAttempt<State>(
  node: (state: State, runtime: GuardedRuntime) => unknown,
  state: Partial<State>,
  setup: AttemptSetup = {},
): Promise<unknown> {
  if ("safe" in node)
    throw new TypeError("callAtAttempt takes the function that was given to guard(), not its result.");
  const { number = 2, max, reply = "", config } = setup;
  const given = definitionOf(node);
  const definition = given && (await withChosenOutput(given, state, config ?? {}));
  const {
    failure = "schema",
    issues = [],
    partial,
  }: Faults = setup.issues || !definition ? setup : await faultsOf(reply, definition, state, config);
  const last = max ?? definition?.plan.policy.maxAttempts ?? Math.max(3, number);
  if (!Number.isInteger(number) || number < 1 || number > last) {
    throw new RangeError(`callAtAttempt: number must be from 1 to ${last}, not ${number}.`);
  }
  const found = issues.map((issue) => ({
    code: failure,
    path: [],
    ...(typeof issue === "string" ? { message: issue } : issue),
  }));
  const failed = { number: 1, reply, failure, issues: found, warnings: [], repairs: [], partial, ms: 0 };
  const { output = { format: "json" as const }, correction = "rewrite" } = definition?.plan ?? {};
  const { report, draft } = definition
    ? withDraft(failed, output.format, correction)
    : { report: failed, draft: undefined };
  const attempts = Array.from({ length: number - 1 }, (_, index) =>
    recordAttempt({ ...report, number: index + 1 }),
  );
  const question = nextQuestion({ attempts, draft }, { output, correction, policy: { maxAttempts: last } });
  const attempt = withMessages(question, output.format);
  return (definition?.fn ?? node)(state as State, {
    ...config,
    signal: config?.signal ?? new AbortController().signal,
    attempt,
  });
}

async function faultsOf(
  text: string,
  definition: Definition,
  state: unknown,
  config: LangGraphRunnableConfig = {},
): Promise<Faults> {
  const verdict = await evaluate({ text }, definition.plan.output, {
    context: contextOf(definition, state, config),
  });
  if (verdict.ok) throw new Error("callAtAttempt: the node accepts this reply, so give the issues too.");
  return verdict;
}
