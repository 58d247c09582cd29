import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import { GuardError } from "#core";
import type { Stopped, VisitState } from "#engine";
import { shownSlot } from "../state/redaction.js";
import { expectStorable } from "../state/storable.js";
import type { Visit } from "../state/visit.js";
import { acceptedUpdate } from "./accepted-update.js";
import { type Definition, withChosenOutput } from "./definition.js";
import { type Execution, startExecution, type Wiring } from "./execution.js";
import { makeAttempts } from "./make-attempts.js";
import { type Attempts, holdsSecret, storeVisit, whatIsWritten } from "./store-visit.js";
import { attemptsSoFar } from "./under-way.js";
import { expectStateKeys, recordThrow, withVisit } from "./write-visit.js";
import { noteWritten } from "./written-value.js";

/** What a guarded node does when LangGraph runs it: attempts, then the update or the error. */
export async function runNode(
  definition: Definition,
  state: unknown,
  config: LangGraphRunnableConfig,
  wiring: Wiring = {},
): Promise<unknown> {
  const { into } = definition.options;
  const started = startExecution(definition, state, config, wiring);
  try {
    if (typeof into === "string") expectStateKeys(started, [into]);
    const chosen = await withChosenOutput(definition, state, config);
    const writer = started.writer && { ...started.writer, definition: chosen };
    return await conclude(await makeAttempts({ ...started, definition: chosen, writer }));
  } catch (error) {
    if (!started.isHelper) recordThrow(started, config, visitSoFar(started), error);
    throw error;
  }
}

export function visitSoFar(execution: Execution): Visit {
  const visitState = { status: "retry", attempts: execution.open?.attempts ?? [] } as const;
  return storeVisit(attemptsSoFar(execution) ?? { execution, visitState, events: [], version: undefined });
}

async function conclude(attempts: Attempts): Promise<unknown> {
  const { execution, visitState, proposal, events } = attempts;
  const visit = storeVisit(attempts);
  const { definition, state, config, routed, writer, open, isHelper } = execution;
  const { onFail } = definition.options;
  const accepted = whatIsWritten(attempts);
  if (accepted) {
    const { verdict, setAside } = accepted;
    const { value } = verdict;
    const { sample } = visitState.attempts.at(-1) ?? {};
    // Neither another sample nor a piece has a say in the value's fields.
    const repairs = [...visitState.attempts, ...events]
      .filter((attempt) => attempt.sample === sample && !attempt.part)
      .flatMap((attempt) => attempt.repairs);
    const acceptance = {
      verdict,
      proposal: proposal ?? { reply: { text: "" } },
      merged: visitState.draft,
      repairs,
      setAside,
      earlier: open,
    };
    const update = await acceptedUpdate(execution, acceptance);
    if (!isHelper) await expectStorable(config, shownSlot(execution), update);
    const written =
      writer?.canBeReopened &&
      noteWritten(writer, config, value, update, holdsSecret(execution, visit.attempts));
    return withVisit(execution, update, written ? { ...visit, ...written } : visit);
  }
  if (visitState.status === "retry" || (routed && !onFail)) return withVisit(execution, undefined, visit);

  const error = toGuardError(execution, visitState, visit);
  if (!onFail) throw error;
  const update = await onFail(error, state);
  if (!isHelper) await expectStorable(config, shownSlot(execution), update);
  return withVisit(execution, update, visit);
}

/** From the stored visit, so that what `redact` hides stays out of logs too. */
export function toGuardError(
  execution: Execution,
  visitState: VisitState<unknown>,
  visit: Visit,
): GuardError {
  const { status, partial, cause } = visitState as Stopped;
  return new GuardError({
    node: shownSlot(execution),
    status,
    attempts: visit.attempts,
    issues: visit.issues,
    partial,
    cause,
  });
}
