import { Command } from "@langchain/langgraph";
import { isPlainObject } from "#engine";
import { isRealCommand } from "../langgraph-internals.js";
import type { Guards, Visit } from "../state/visit.js";
import type { Place } from "./place.js";

/** Adds the visit to an update, or to a Command's, having checked that the state can take it. */
export function withVisit(place: Place, result: unknown, visit: Visit, others?: Guards): unknown {
  const { node, slot, routed } = place;
  if (isRealCommand(result)) {
    if (routed) throw new Error(`"${node}" gave a Command, but its edges do the routing. Return an update.`);
    // The parent's state is not ours to check, and LangGraph drops this graph's writes.
    if (result.graph === Command.PARENT) return result;
    return withUpdate(result, withVisit(place, Object.fromEntries(result._updateAsTuples()), visit));
  }
  const update = result ?? {};
  if (!isPlainObject(update)) throw new TypeError(`The update of "${node}" must be an object of state keys.`);
  expectStateKeys(place, Object.keys(update));
  return { ...update, guards: { ...(update.guards as Guards | undefined), ...others, [slot]: visit } };
}

/** LangGraph drops a write to an unknown key without a word. */
export function expectStateKeys({ node, channels }: Place, keys: readonly string[]): void {
  const missing = keys.find((key) => channels && !channels.has(key));
  if (missing === undefined) return;
  throw new Error(
    `"${node}" writes to "${missing}", which the graph's state lacks. ` +
      "Check its spelling, or add it to the state.",
  );
}

export function withUpdate({ goto, graph, resume }: Command, update: unknown): Command {
  return new Command({ goto, graph, resume, update: update as Record<string, unknown> });
}
