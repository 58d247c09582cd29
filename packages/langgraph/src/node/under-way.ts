// A `retryPolicy` runs a node again from its start. With what is kept here it goes on, and does not multiply attempts.
import { taskNotes } from "../compat/task.js";
import type { Execution } from "./execution.js";
import type { Attempts } from "./store-visit.js";

const UNDER_WAY = Symbol("attempts under way");

/** What this task has done for the node so far, also after a throw. */
export function attemptsSoFar({ config, definition, state }: Execution): Attempts | undefined {
  // A plain node may call several guarded ones within its task.
  return underWay(config).findLast(
    ({ execution }) => execution.definition.options === definition.options && execution.state === state,
  );
}

export function remember(attempts: Attempts): Attempts {
  // A model's call is never taken up again, and one task may make thousands.
  if (!attempts.execution.isModelCall) underWay(attempts.execution.config).push(attempts);
  return attempts;
}

function underWay(config: Execution["config"]): Attempts[] {
  return (taskNotes(config)[UNDER_WAY] ??= []) as Attempts[];
}
