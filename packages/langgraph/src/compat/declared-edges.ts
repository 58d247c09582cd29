import type { Builder } from "../langgraph-internals.js";

export interface Edge {
  readonly from: string;
  readonly to: string;
  /** `fixed` edges all fire together. A `failure` edge is a route other than `ok`. */
  readonly kind: "fixed" | "chosen" | "failure";
}

interface Declared {
  readonly edges: ReadonlySet<readonly [string, string]>;
  readonly waitingEdges: ReadonlySet<readonly [readonly string[], string]>;
}

/**
 * Static edges, path maps and a `Command`'s `ends`. A barrier counts as a node of its own, and is among
 * those that wait, as deferred nodes are.
 */
export function declaredEdges(builder: Builder): { edges: Edge[]; waiting: Set<string> } {
  const { edges: fixed, waitingEdges } = builder as Builder & Declared;
  const edges = Array.from(fixed, ([from, to]): Edge => ({ from, to, kind: "fixed" }));
  const waiting = new Set<string>();
  for (const [sources, to] of waitingEdges) {
    const barrier = `${sources.join("+")}:${to}`;
    waiting.add(barrier);
    for (const from of sources) edges.push({ from, to: barrier, kind: "fixed" });
    edges.push({ from: barrier, to, kind: "fixed" });
  }
  for (const [from, routers] of Object.entries(builder.branches)) {
    for (const { ends = {} } of Object.values(routers))
      for (const to of Object.values(ends)) edges.push({ from, to, kind: "chosen" });
  }
  for (const [from, node] of Object.entries(builder.nodes)) {
    if (node.defer) waiting.add(from);
    for (const to of (node as { ends?: readonly string[] }).ends ?? [])
      edges.push({ from, to, kind: "chosen" });
  }
  return { edges, waiting };
}
