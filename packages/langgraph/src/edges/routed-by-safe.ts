// A plain node that is routed by the visit in `safe()`'s update. That visit must be this run's, however the run ends.
import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import type { Builder, NodeAction } from "../compat/builder.js";
import { checkpointIdOf } from "../compat/execution-info.js";
import { beforeTimeoutIsHandled } from "../compat/error-handler.js";
import { sendIndexOf } from "../compat/task.js";
import { recordThrow, runningNode, type RunningNode, writeThrown } from "../node/write-visit.js";
import { isRouting } from "../node/writes.js";
import { anyItemOf, type Guards, nodeOf, revAfter, slotOf, type Visit, visitAt } from "../state/visit.js";

export function routedBySafe(builder: Builder, name: string, action: NodeAction): NodeAction {
  beforeTimeoutIsHandled(builder, name, (node, state, config) => {
    if (node !== name) return;
    const { running, visit } = unfinished(name, state, config);
    writeThrown(running, config, visit);
  });
  return async (state, config) => {
    try {
      const update = await action(state, config);
      expectNewVisit(name, update, runningNode(config, state, name, true).guards);
      return update;
    } catch (error) {
      const { running, visit } = unfinished(name, state, config);
      recordThrow(running, config, visit, error);
      throw error;
    }
  };
}

function expectNewVisit(name: string, update: unknown, before: Guards | undefined): void {
  if (isRouting(update))
    throw new TypeError(`"${name}" gave a Command, but its edges do the routing. Return an update.`);
  const visits = Object.entries((update as { guards?: Guards } | null | undefined)?.guards ?? {});
  // `{ ...state }` holds the visit of an earlier run.
  if (visits.some(([slot, visit]) => nodeOf(slot, visit) === name && visit.id !== visitAt(before, slot)?.id))
    return;
  throw new TypeError(
    `"${name}" is routed by how its model call ended, so it must return the update that safe() gives: { ...update }.`,
  );
}

/** The visit of a run that has returned none. */
function unfinished(
  node: string,
  state: unknown,
  config: LangGraphRunnableConfig,
): { running: RunningNode; visit: Visit } {
  const { guards, ...running } = runningNode(config, state, node, true);
  const item = sendIndexOf(config)?.toString();
  const rev = revAfter(visitAt(guards, node) ?? anyItemOf(guards, node), checkpointIdOf(config));
  return {
    running: { ...running, node, slot: slotOf(node, item) },
    visit: { v: 1, id: crypto.randomUUID(), status: "retry", attempts: [], rev, ...(item && { item }) },
  };
}
