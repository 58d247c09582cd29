import { anyItemOf, type Guards, nodeOf, visitAt } from "./visit.js";

/** Merges by `rev`, because a subgraph writes back its whole copy, which may be older than a sibling's write. */
export function mergeGuards(current: Guards, update: Guards): Guards {
  const merged = { ...current };
  const fanOutRevs = new Map<string, string | undefined>();
  for (const [slot, visit] of Object.entries(update)) {
    if (visit.item === undefined) {
      if (visit.rev >= (visitAt(merged, slot)?.rev ?? "")) merged[slot] = visit;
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

function dropItems(guards: Guards, node: string): void {
  for (const [slot, visit] of Object.entries(guards)) {
    if (visit.item !== undefined && nodeOf(slot, visit) === node) delete guards[slot];
  }
}
