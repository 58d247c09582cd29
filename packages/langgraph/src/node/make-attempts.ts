import type { AttemptEvent } from "#core";
import {
  advanceVisit,
  beginVisit,
  type Caller,
  type Progress,
  refusingPlaceholders,
  resumeVisit,
  type Settled,
  type VisitSetup,
} from "#engine";
import { isRerun } from "../compat/execution-info.js";
import { placeholdersOf, withUnstoredIssues } from "../state/redaction.js";
import { acceptedMessage } from "./accepted-update.js";
import { announceVerdict } from "./announce-verdict.js";
import { contextOf, versionOf } from "./definition.js";
import type { Execution } from "./execution.js";
import { type Attempts, canBeStored } from "./store-visit.js";
import { type MadeAttempt, streamedAttempt } from "./streamed-attempt.js";
import { attemptsSoFar, remember } from "./under-way.js";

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
      const last = attempts.visitState.attempts.at(-1);
      // A rerun may have only the joining of a list left to do, and make no attempt.
      attempts.decisive =
        made.find((each) => each.visitState.attempts.at(-1) === last) ?? made.at(-1) ?? attempts.decisive;
      attempts.proposal = attempts.decisive?.proposal;
      announceVerdict(attempts, made);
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

async function begin(execution: Execution): Promise<Pick<Attempts, "visitState" | "version">> {
  const { open, state, config, definition } = execution;
  if (open?.attempts.length)
    return { visitState: resumeVisit(definition.plan, withUnstoredIssues(open)), version: open.version };
  const visitState = await beginVisit(toVisit(execution), state);
  if (visitState.status !== "retry") return { visitState, version: undefined };
  // A visit that a review has opened has the reply that the reviewer's words are about.
  return {
    visitState: open ? { ...visitState, draft: open.draft } : visitState,
    version: await versionOf(definition, state, config),
  };
}

function toVisit({ definition, state, config, node, item, id, open }: Execution): VisitSetup<unknown> {
  const { plan } = definition;
  return {
    node,
    item,
    redact: definition.options.redact,
    id,
    signal: config.signal,
    context: contextOf(definition, state, config),
    ...plan,
    output: refusingPlaceholders(plan.output, placeholdersOf(open)),
  };
}
