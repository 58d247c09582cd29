import type { AttemptEvent } from "#core";
import {
  advanceVisit,
  asRewriteOf,
  beginVisit,
  type Caller,
  nextQuestion,
  type Progress,
  refusingPlaceholders,
  resumeVisit,
  type Settled,
  type Stopped,
  takeAttempt,
  type VisitSetup,
} from "#engine";
import { isRerun } from "../compat/execution-info.js";
import { taskNotes } from "../compat/task.js";
import { placeholdersOf, storedAttempt, withUnstoredIssues } from "../state/redaction.js";
import { AttemptRun } from "../stream/attempt-run.js";
import { AttemptStream } from "../stream/attempt-stream.js";
import type { Relay } from "../stream/relay.js";
import { evaluateTurn } from "../tools/evaluate-turn.js";
import { acceptedMessage } from "./accepted-update.js";
import { ask, FunctionError } from "./ask.js";
import { contextOf, versionOf } from "./definition.js";
import type { Execution } from "./execution.js";
import type { Proposal } from "./proposal.js";
import { type Attempts, canBeStored, storeVisit, whatIsWritten } from "./store-visit.js";

/** A `retryPolicy` runs a node again from its start. With this it goes on, and does not multiply attempts. */
const UNDER_WAY = Symbol("attempts under way");

/** Makes the attempts of one execution: one along retry edges, or else until the visit ends. */
export async function makeAttempts(started: Execution): Promise<Attempts> {
  const attempts =
    (!started.isModelCall && isRerun(started.config) && attemptsSoFar(started)) ||
    remember({ execution: started, ...(await begin(started)), events: [] });
  // The id is the first run's, the signal this one's.
  const execution = { ...started, id: attempts.execution.id };
  const visit = toVisit(execution);
  const relay = execution.definition.relay?.();
  const made: MadeAttempt[] = [];
  const caller: Caller<unknown> = Object.assign(attempts, {
    input: execution.state,
    isStepwise: execution.routed !== undefined && execution.item === undefined,
    async attempt<V>(setup: VisitSetup<V>, progress: Progress) {
      // A relay follows one attempt at a time.
      const own = setup.subVisit ? execution.definition.relay?.() : relay;
      const attempt = await streamedAttempt(execution, setup as VisitSetup<unknown>, progress, own);
      made.push(attempt);
      return attempt as Settled<V>;
    },
    report(event: AttemptEvent) {
      attempts.events.push(event);
      return execution.definition.options.onAttempt?.(event);
    },
  });
  // After a throw, a `retryPolicy` comes back here. A plain visit whose attempt was made has had its step.
  let hasStepped = attempts.events.length > 0 && !visit.agree && !visit.list;
  const canPause = (): boolean => caller.isStepwise === true && hasStepped && canBeStored(attempts);
  while (attempts.visitState.status === "retry" && !canPause()) {
    made.length = 0;
    try {
      await advanceVisit(visit, caller, execution.open?.notes);
    } finally {
      hasStepped = true;
      attempts.proposal = concludeStep(attempts, made);
    }
  }
  const { visitState, proposal = { reply: { text: "" } } } = attempts;
  if (relay && visitState.status === "ok" && !proposal.accepted) {
    const accepted = await acceptedMessage(execution.definition, {
      verdict: visitState.verdict,
      proposal,
      merged: visitState.draft,
    });
    attempts.proposal = { ...proposal, accepted };
  }
  return attempts;
}

interface MadeAttempt extends Settled<unknown> {
  readonly stream: AttemptStream;
  readonly proposal?: Proposal | undefined;
}

/** Gives what the function returned for the attempt that settled the step. Of several, streams are told only now. */
function concludeStep(attempts: Attempts, made: readonly MadeAttempt[]): Proposal | undefined {
  const { visitState, execution } = attempts;
  const last = visitState.attempts.at(-1);
  const decisive = made.find((each) => each.visitState.attempts.at(-1) === last) ?? made.at(-1);
  const { status } = visitState;
  const accepted = whatIsWritten(attempts)?.verdict;
  for (const each of made.filter(({ stream }) => stream.isOfSeveral && stream.isHeard)) {
    const isSample = each.event?.sample !== undefined;
    if (each === decisive && accepted)
      each.stream.announce({ type: "guard:accepted", value: accepted.value });
    else if (isSample ? each.visitState.status === "ok" : each === decisive && status !== "retry")
      each.stream.announce({
        type: "guard:rejected",
        issues: storeVisit(attempts).issues ?? [],
        status: status === "ok" ? "unused" : status,
      });
  }
  if (accepted && last?.part !== undefined && decisive?.proposal?.command)
    throw new TypeError(
      `"${execution.node}" returned a Command for a piece of its list. Return the reply, and build the Command in into.`,
    );
  return decisive?.proposal;
}

async function streamedAttempt(
  execution: Execution,
  visit: VisitSetup<unknown>,
  progress: Progress,
  relay: Relay | undefined,
): Promise<MadeAttempt> {
  const { definition } = execution;
  const { turn, plan } = definition;
  const question = nextQuestion(progress, visit);
  const stream = new AttemptStream(execution, question);
  const run = await AttemptRun.start(execution, question, stream.id);
  let proposal: Proposal | undefined;
  let step: Settled<unknown>;
  try {
    const evaluate: typeof visit.evaluate =
      turn && ((reply, inputs) => evaluateTurn(reply, proposal ?? {}, plan.output, turn, inputs));
    step = await takeAttempt({ ...visit, evaluate }, question, async (signal) => {
      proposal = await ask(execution, question, { signal, stream, run, relay });
      return relay?.hasHandedOn(proposal.message) ? { ...proposal.reply, endsVisit: true } : proposal.reply;
    });
    if (relay && proposal && step.visitState.status === "ok" && !stream.isOfSeveral) {
      const { verdict, draft: merged } = step.visitState;
      proposal = { ...proposal, accepted: await acceptedMessage(definition, { verdict, proposal, merged }) };
    }
  } catch (thrown) {
    const error = thrown instanceof FunctionError ? thrown.cause : thrown;
    await relay?.endAttempt();
    stream.end();
    await run.fail(error, proposal?.reply.text);
    if (thrown instanceof FunctionError) return { visitState: endedByError(progress, error), stream };
    throw error;
  }
  await relay?.endAttempt(proposal?.message, proposal?.accepted);
  const { visitState, event } = step;
  const record =
    event && (definition.options.redact ? storedAttempt(event, definition) : visitState.attempts.at(-1));
  stream.end(visitState, record);
  await run.end(visitState, record);
  // Shown our spelling of a secret, the model would write it in a way that `redact` may not know.
  const quotesSecret = event && record?.redacted && visitState.status === "retry";
  return {
    ...step,
    visitState: quotesSecret ? asRewriteOf(visitState, event) : visitState,
    proposal,
    stream,
  };
}

function endedByError({ attempts }: Progress, cause: unknown): Stopped {
  const issue = { code: "error", path: [], message: `the function threw ${String(cause)}` };
  return { status: "error", attempts, issues: [issue], cause };
}

async function begin(execution: Execution): Promise<Pick<Attempts, "visitState" | "version">> {
  const { open, state, config, definition } = execution;
  if (open?.attempts.length)
    return { visitState: resumeVisit(definition.plan, withUnstoredIssues(open)), version: open.version };
  const visitState = await beginVisit(toVisit(execution), state);
  if (visitState.status !== "retry") return { visitState, version: undefined };
  // A visit that a review has opened has the reply that the reviewer's words are about.
  return {
    visitState: { ...visitState, draft: open?.draft },
    version: await versionOf(definition, state, config),
  };
}

function toVisit({ definition, state, config, node, item, id, open }: Execution): VisitSetup<unknown> {
  const { plan } = definition;
  return {
    ...plan,
    output: refusingPlaceholders(plan.output, placeholdersOf(open)),
    node,
    item,
    redact: definition.options.redact,
    id,
    signal: config.signal,
    context: contextOf(definition, state, config),
  };
}

/** What this task has done for the node so far, also after a throw. */
export function attemptsSoFar({ config, definition, state }: Execution): Attempts | undefined {
  // A plain node may call several guarded ones within its task.
  return underWay(config).findLast(
    ({ execution }) => execution.definition.options === definition.options && execution.state === state,
  );
}

function remember(attempts: Attempts): Attempts {
  // A model's call is never taken up again, and one task may make thousands.
  if (!attempts.execution.isModelCall) underWay(attempts.execution.config).push(attempts);
  return attempts;
}

function underWay(config: Execution["config"]): Attempts[] {
  return (taskNotes(config)[UNDER_WAY] ??= []) as Attempts[];
}
