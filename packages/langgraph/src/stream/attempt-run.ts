import { CallbackManager, type CallbackManagerForChainRun } from "@langchain/core/callbacks/manager";
import { getCallbackManagerForConfig } from "@langchain/core/runnables";
import { AsyncLocalStorageProviderSingleton } from "@langchain/core/singletons";
import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import type { AttemptRecord } from "#core";
import { type Question, type Redact, redactReply, type VisitState } from "#engine";
import { runUntraced } from "../compat/ambient-config.js";
import { shownSlot } from "../state/redaction.js";
import type { AttemptSource } from "./attempt-stream.js";

/**
 * One attempt as a run under its node's, from the call to the verdict.
 * It holds no state, input, reply or value: the runs above and below it have those.
 */
export class AttemptRun {
  private constructor(
    private readonly config: LangGraphRunnableConfig,
    private readonly manager: CallbackManager | undefined,
    private readonly run: CallbackManagerForChainRun | undefined,
    private readonly redact: Redact | undefined,
  ) {}

  static async start(source: AttemptSource, question: Question, attemptId: string): Promise<AttemptRun> {
    const { redact } = source.definition.options;
    const { runId: _runId, runName: _runName, ...inherited } = source.config;
    const metadata = Object.assign({}, inherited.metadata, { guard_attempt_id: attemptId });
    const config = Object.assign(inherited, { metadata });
    const manager = await getCallbackManagerForConfig(config);
    if (source.isModelCall) return new AttemptRun(config, manager, undefined, redact);
    const run = await manager?.handleChainStart(
      { lc: 1, type: "not_implemented", id: ["guarded-node", "attempt"] },
      inputsOf(source, question),
      undefined,
      undefined,
      undefined,
      undefined,
      [
        shownSlot(source),
        ...Object.entries(labelOf(question)).flat(),
        "attempt",
        question.attempt.number,
      ].join(" "),
    );
    return new AttemptRun(config, manager, run, redact);
  }

  /** The config is ambient too, so model calls get the signal, the metadata and the handlers without being passed them. */
  async within<T>(
    signal: AbortSignal,
    addHandlers: (callbacks: CallbackManager) => void,
    work: (config: LangGraphRunnableConfig) => Promise<T>,
  ): Promise<T> {
    const callbacks = this.run?.getChild() ?? this.manager ?? new CallbackManager();
    addHandlers(callbacks);
    const config = Object.assign({}, this.config, { signal, callbacks });
    return this.run
      ? AsyncLocalStorageProviderSingleton.runWithConfig(config, () => work(config))
      : runUntraced(config, () => work(config));
  }

  async end(visitState: VisitState<unknown>, record: AttemptRecord | undefined): Promise<void> {
    await this.run?.handleChainEnd(outputsOf(visitState, record));
  }

  /** `reply` is what had arrived, if it was the contract that threw. */
  async fail(error: unknown, reply = ""): Promise<void> {
    await this.run?.handleChainError(this.redact ? redacted(error, reply, this.redact) : error);
  }
}

function labelOf({ subVisit: { sample, part } = {} }: Question): Record<string, number> {
  return { ...(sample !== undefined && { sample }), ...(part !== undefined && { part }) };
}

function inputsOf(
  { definition: { plan } }: AttemptSource,
  { progress, correction }: Question,
): Record<string, unknown> {
  const contract = plan.output.name;
  const lastFailure = progress.attempts.at(-1)?.failure;
  return {
    number: progress.attempts.length + 1,
    maxAttempts: plan.policy.maxAttempts,
    ...(contract !== undefined && { contract }),
    ...(lastFailure && { lastFailure }),
    ...correction.flags,
  };
}

function outputsOf(
  visitState: VisitState<unknown>,
  record: AttemptRecord | undefined,
): Record<string, unknown> {
  const { status } = visitState;
  if (!record) return { status, issues: "issues" in visitState ? visitState.issues : [] };
  const { failure, issues, warnings = [], repairs, finish } = record;
  return { status, ...(failure && { failure }), issues, warnings, repairs, ...(finish && { finish }) };
}

/** A copy, since the error itself goes on to the caller. Tracers print its message and its stack. */
function redacted(error: unknown, reply: string, redact: Redact): unknown {
  if (reply && redactReply(reply, redact) !== reply)
    return new Error("A check threw on a redacted reply, which it may quote.");
  if (!(error instanceof Error)) return redact(String(error));
  const { name, message, stack = "" } = error;
  return Object.assign(new Error(redact(message)), { name, stack: redact(stack) });
}
