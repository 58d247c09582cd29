import { Command } from "@langchain/langgraph";
import { isPlainObject } from "#engine";
import { isRealCommand } from "../langgraph-internals.js";
import { mergeGuards } from "../state/merge-guards.js";
import type { Guards, Visit } from "../state/visit.js";
import type { Place } from "./place.js";

/** Adds the visit to an update, or to a Command's, having checked that the state can take it. */
export function withVisit(place: Place, result: unknown, visit: Visit, others?: Guards): unknown {
  const { node, routed } = place;
  const visits = asWritten(place, visit, others);
  if (!isRealCommand(result)) return withVisits(place, result ?? {}, visits);
  if (routed) throw new Error(`"${node}" gave a Command, but its edges do the routing. Return an update.`);
  const writes = result.update === undefined ? [] : result._updateAsTuples();
  return withUpdate(
    result,
    result.graph === Command.PARENT
      ? handedOff(place, writes, visits)
      : withVisits(place, Object.fromEntries(writes), visits),
  );
}

/** `via` tells the merge that this step made the visit. Another node's item goes without, as it begins no fan-out. */
function asWritten({ slot, channels }: Place, own: Visit, others: Guards = {}): Guards {
  const via = channels?.tasks.length ? { via: channels.tasks } : {};
  const amended = Object.entries(others).map(([name, { via: _via, ...visit }]): [string, Visit] => [
    name,
    visit.item === undefined ? { ...visit, ...via } : visit,
  ]);
  return { ...Object.fromEntries(amended), [slot]: { ...own, ...via } };
}

function withVisits(place: Place, update: unknown, visits: Guards): object {
  if (!isPlainObject(update))
    throw new TypeError(`The update of "${place.node}" must be an object of state keys.`);
  expectStateKeys(place, Object.keys(update));
  return { ...update, guards: { ...(update.guards as Guards | undefined), ...visits } };
}

/**
 * After a handoff LangGraph drops the subgraph's state, so all its visits go with the Command. The parent's keys
 * are not ours to check, and a parent without `guards` ignores them.
 */
function handedOff({ channels }: Place, writes: [string, unknown][], visits: Guards): unknown {
  const held = channels?.has("guards") ? (channels.read("guards") as Guards) : {};
  const given = writes.filter(([key]) => key === "guards").map(([, value]) => value as Guards);
  const guards = mergeGuards(Object.assign({}, ...given, held), visits);
  const all: [string, unknown][] = [...writes.filter(([key]) => key !== "guards"), ["guards", guards]];
  const update = Object.fromEntries(all);
  // Only a list of pairs can write one key twice.
  return Object.keys(update).length === all.length ? update : all;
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
