import type { NodeAction } from "../langgraph-internals.js";
import type { WayBack } from "./way-back.js";

const OUTCOME = Symbol.for("guarded-node.outcome");

/** What `addOutcomeEdges` needs to know of a review or an action. */
export interface OutcomeNode {
  /** Its routes besides `ok`. */
  readonly routes: readonly string[];
  /** The guarded node whose visit it may reopen. */
  readonly reviews?: string;
  /** The node as it runs once it has edges. */
  readonly routed: (wayBack: WayBack | undefined) => NodeAction;
}

export function tagOutcomeNode<Node extends object>(node: Node, outcome: OutcomeNode): Node {
  return Object.assign(node, { [OUTCOME]: outcome });
}

export function outcomeOf(node: unknown): OutcomeNode | undefined {
  return (node as { [OUTCOME]?: OutcomeNode } | undefined)?.[OUTCOME];
}
