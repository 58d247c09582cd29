import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import { GuardError } from "#core";
import { storeVisit } from "../state/store-visit.js";
import { acceptedUpdate, expectStateKeys, withVisit } from "./build-update.js";
import type { Definition } from "./definition.js";
import { type Routed, startExecution } from "./execution.js";
import { makeAttempts } from "./make-attempts.js";

/** What a guarded node does when LangGraph runs it: attempts, then the update or the error. */
export async function runNode(
  definition: Definition,
  state: unknown,
  config: LangGraphRunnableConfig,
  routed?: Routed,
): Promise<unknown> {
  const { into, onFail } = definition.options;
  const started = startExecution(definition, state, config, routed);
  if (typeof into === "string") expectStateKeys(started, [into]);

  const { execution, standing, events, proposal } = await makeAttempts(started);
  const visit = storeVisit(execution, standing, events);
  if (standing.status === "retry") return withVisit(execution, undefined, visit);
  if (standing.status === "ok") {
    return withVisit(execution, await acceptedUpdate(execution, standing.value, proposal), visit);
  }
  if (routed && !onFail) return withVisit(execution, undefined, visit);

  const error = new GuardError({
    ...standing,
    attempts: visit.attempts,
    issues: visit.issues,
    node: execution.slot,
  });
  if (!onFail) throw error;
  return withVisit(execution, await onFail(error, state), visit);
}
