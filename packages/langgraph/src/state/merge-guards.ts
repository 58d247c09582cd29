import { anyItemOf, type Guards, nodeOf, type Visit, visitAt } from "./visit.js";

/** Merges by `rev`, because a subgraph writes back its whole copy, which may be older than a sibling's write. */
export function mergeGuards(current: Guards, update: Guards = {}): Guards {
  const merged = { ...current };
  const fanOutRevs = new Map<string, string | undefined>();
  for (const [slot, visit] of Object.entries(update)) {
    if (typeof visit?.rev !== "string") {
      throw new TypeError(
        `guards["${slot}"] was given something that is not a visit. For sendBack(), give the node that calls it the route sendBack: "${slot}".`,
      );
    }
    if (visit.item === undefined) {
      if (replaces(visit, visitAt(merged, slot))) merged[slot] = visit;
      continue;
    }
    const node = nodeOf(slot, visit);
    const rev = fanOutRevs.get(node) ?? anyItemOf(merged, node)?.rev ?? visit.rev;
    if (visit.rev < rev) continue;
    if (visit.rev > rev) dropItems(merged, node);
    fanOutRevs.set(node, visit.rev);
    merged[slot] = visit;
  }
  return merged;
}

/** Of two visits from one step, the one under way stays: its retry node is about to look for it. */
function replaces(visit: Visit, held: Visit | undefined): boolean {
  if (!held || visit.rev !== held.rev) return !held || visit.rev > held.rev;
  return visit.id === held.id || held.status !== "retry";
}

function dropItems(guards: Guards, node: string): void {
  for (const [slot, visit] of Object.entries(guards)) {
    if (visit.item !== undefined && nodeOf(slot, visit) === node) delete guards[slot];
  }
}
