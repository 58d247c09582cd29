import { END } from "@langchain/langgraph";
import type { Builder } from "../langgraph-internals.js";

export interface Edge {
  readonly from: string;
  readonly to: string;
  /** `unlisted`: a router without a path map, which may name any node. */
  readonly kind: "fixed" | "chosen" | "unlisted";
  /** Its key in the path map. */
  readonly label?: string;
}

interface Exits {
  readonly ends?: readonly string[] | undefined;
  readonly errorHandlerNode?: string | undefined;
}

/** Every edge between nodes that a run may follow: static ones, routers, a `Command`'s `ends`, error handlers. */
export function declaredEdges(builder: Builder): Edge[] {
  const edges = Array.from(builder.allEdges, ([from, to]): Edge => ({ from, to, kind: "fixed" }));
  for (const [from, routers] of Object.entries(builder.branches)) {
    for (const { ends } of Object.values(routers)) {
      if (!ends) for (const to of Object.keys(builder.nodes)) edges.push({ from, to, kind: "unlisted" });
      for (const [label, to] of Object.entries(ends ?? {})) edges.push({ from, to, kind: "chosen", label });
    }
  }
  for (const [from, node] of Object.entries(builder.nodes)) {
    const { ends = [], errorHandlerNode = [] } = node as Exits;
    for (const to of ends.concat(errorHandlerNode)) edges.push({ from, to, kind: "chosen" });
  }
  return edges.filter(({ to }) => to !== END);
}
