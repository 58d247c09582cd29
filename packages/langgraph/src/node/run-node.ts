import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import { GuardError } from "#core";
import type { Standing, Stopped } from "#engine";
import { storeVisit } from "../state/store-visit.js";
import type { Visit } from "../state/visit.js";
import { acceptedUpdate } from "./accepted-update.js";
import { expectStateKeys, withVisit } from "./build-update.js";
import type { Definition } from "./definition.js";
import { type Execution, type Placement, startExecution } from "./execution.js";
import { makeAttempts } from "./make-attempts.js";

/** What a guarded node does when LangGraph runs it: attempts, then the update or the error. */
export async function runNode(
  definition: Definition,
  state: unknown,
  config: LangGraphRunnableConfig,
  placement: Placement = {},
): Promise<unknown> {
  const { into, onFail } = definition.options;
  const started = startExecution(definition, state, config, placement);
  if (typeof into === "string") expectStateKeys(started, [into]);

  const attempts = await makeAttempts(started);
  const { execution, standing, proposal } = attempts;
  const visit = storeVisit(attempts);
  if (standing.status === "retry") return withVisit(execution, undefined, visit);
  if (standing.status === "ok") {
    return withVisit(execution, await acceptedUpdate(execution, standing.value, proposal), visit);
  }
  if (placement.routed && !onFail) return withVisit(execution, undefined, visit);

  const error = toGuardError(execution, standing, visit);
  if (!onFail) throw error;
  return withVisit(execution, await onFail(error, state), visit);
}

/** From the stored visit, so that what `redact` hides stays out of logs too. */
export function toGuardError({ slot }: Execution, standing: Standing<unknown>, visit: Visit): GuardError {
  const { status, partial } = standing as Stopped;
  return new GuardError({ node: slot, status, attempts: visit.attempts, issues: visit.issues, partial });
}
