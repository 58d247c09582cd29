import {
  asRewriteOf,
  nextQuestion,
  type Progress,
  type Settled,
  type Stopped,
  takeAttempt,
  type VisitSetup,
} from "#engine";
import { storedAttempt } from "../state/redaction.js";
import { AttemptRun } from "../stream/attempt-run.js";
import { AttemptStream } from "../stream/attempt-stream.js";
import type { Relay } from "../stream/relay.js";
import { evaluateTurn } from "../tools/evaluate-turn.js";
import { acceptedMessage } from "./accepted-update.js";
import { ask, FunctionError } from "./ask.js";
import type { Execution } from "./execution.js";
import type { Proposal } from "./proposal.js";

export interface MadeAttempt extends Settled<unknown> {
  readonly stream: AttemptStream;
  readonly proposal?: Proposal | undefined;
}

/** One attempt of a node, as streams and tracers see it. */
export async function streamedAttempt(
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
    step = await takeAttempt(evaluate ? { ...visit, evaluate } : visit, question, async (signal, abort) => {
      proposal = await ask(execution, question, { signal, abort, stream, run, relay });
      if (proposal.command && visit.subVisit?.part !== undefined) throw commandForPiece(execution);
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
    event,
    visitState: quotesSecret ? asRewriteOf(visitState, event) : visitState,
    proposal,
    stream,
  };
}

function endedByError({ attempts }: Progress, cause: unknown): Stopped {
  const issue = { code: "error", path: [], message: `the function threw ${String(cause)}` };
  return { status: "error", attempts, issues: [issue], cause };
}

function commandForPiece({ node }: Execution): TypeError {
  return new TypeError(
    `"${node}" returned a Command for a piece of its list. Return the reply, and build the Command in into.`,
  );
}
