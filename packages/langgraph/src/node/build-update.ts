import { Command } from "@langchain/langgraph";
import { mergeGuards } from "../state/merge-guards.js";
import type { Guards, Visit } from "../state/visit.js";
import type { Place } from "./place.js";
import { fromWrites, toWrites } from "./writes.js";

/** Adds the visit to an update, or to a Command's, having checked that the state can take it. */
export function withVisit(place: Place, result: unknown, visit: Visit, others?: Guards): unknown {
  const { node, routed } = place;
  const { writes, command } = toWrites(node, result);
  if (command && routed)
    throw new TypeError(`"${node}" gave a Command, but its edges do the routing. Return an update.`);
  const given: Guards = Object.assign({}, ...writes.map(([key, value]) => (key === "guards" ? value : {})));
  const rest = writes.filter(([key]) => key !== "guards");
  const visits = asWritten(place, visit, others);
  // The parent's keys are not ours to check.
  const isHandoff = command?.graph === Command.PARENT;
  if (!isHandoff)
    expectStateKeys(
      place,
      rest.map(([key]) => key),
    );
  const guards = isHandoff ? handedOff(place, given, visits) : { ...given, ...visits };
  return fromWrites({ writes: [...rest, ["guards", guards]], command });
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

/** After a handoff LangGraph drops the subgraph's state, so all its visits go along. A parent without `guards` ignores them. */
function handedOff({ channels }: Place, given: Guards, visits: Guards): Guards {
  const held = channels?.has("guards") ? (channels.read("guards") as Guards) : {};
  return mergeGuards({ ...given, ...held }, visits);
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
