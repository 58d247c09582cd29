import { makePlan, type Plan, type VisitSetup } from "#engine";
import type { GuardedNodeOptions, IntoFunction, NodeFunction } from "./options.js";
import { vetOutput } from "./vet-output.js";

const DEFINITION = Symbol.for("guarded-node.definition");

/** What `guardedNode` was given. Edges and test helpers find it on the wrapped function. */
export interface Definition {
  readonly fn: NodeFunction<unknown>;
  readonly options: GuardedNodeOptions<unknown, unknown, unknown> & {
    readonly into?: string | IntoFunction<unknown, unknown, unknown> | undefined;
  };
  readonly plan: Plan<unknown>;
  readonly evaluate?: VisitSetup<unknown>["evaluate"];
}

export function defineNode(fn: Definition["fn"], options: Definition["options"]): Definition {
  const plan = makePlan("guardedNode", fn, options, ["name", "onFail", "into", "key", "redact"]);
  const { into } = options;
  if (into === "guards" || !["undefined", "string", "function"].includes(typeof into)) {
    throw new TypeError(
      'into must be a state key other than "guards", or a function that returns the update.',
    );
  }
  return { fn, options, plan: { ...plan, output: vetOutput(plan.output, into === undefined) } };
}

export function tagNode<Node extends object>(definition: Definition, node: Node): Node {
  return Object.assign(node, { [DEFINITION]: definition });
}

export function definitionOf(node: unknown): Definition | undefined {
  return (node as { [DEFINITION]?: Definition } | undefined)?.[DEFINITION];
}
