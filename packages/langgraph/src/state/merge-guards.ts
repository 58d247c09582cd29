import { anyItemOf, type Guards, nodeOf, type Visit, visitAt } from "./visit.js";

/** Merges by `rev`, because a subgraph writes back its whole copy, which may be older than a sibling's write. */
export function mergeGuards(current: Guards, update: Guards = {}): Guards {
  const merged = { ...current };
  const fanOutRevs = new Map<string, string | undefined>();
  for (const [slot, visit] of Object.entries(update)) {
    if (typeof visit?.rev !== "string") {
      throw new TypeError(
        `guards["${slot}"] was given something that is not a visit. sendBack("${slot}", …) must name a guarded node, and be returned, not inside a Command, by a node with the route sendBack: "${slot}".`,
      );
    }
    if (visit.item === undefined) {
      const held = visitAt(merged, slot);
      if (replaces(visit, held)) merged[slot] = withObjectionsOf(held, visit);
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

/** Two critics may send one value back in the same step, and the writer must hear both. */
function withObjectionsOf(held: Visit | undefined, visit: Visit): Visit {
  const [earlier, last] = [held?.attempts.at(-1), visit.attempts.at(-1)];
  const isSecond =
    held?.rev === visit.rev && held.reopenedBy && visit.reopenedBy && held.reopenedBy !== visit.reopenedBy;
  if (!isSecond || !earlier || !last) return visit;
  return {
    ...visit,
    attempts: [...visit.attempts.slice(0, -1), { ...last, issues: [...earlier.issues, ...last.issues] }],
  };
}

function dropItems(guards: Guards, node: string): void {
  for (const [slot, visit] of Object.entries(guards)) {
    if (visit.item !== undefined && nodeOf(slot, visit) === node) delete guards[slot];
  }
}
