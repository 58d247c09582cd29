import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import { makePlan, once, type Plan, type VisitSetup } from "#engine";
import type { Version } from "../state/visit.js";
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
  const plan = makePlan("guardedNode", fn, options, ["name", "onFail", "into", "key", "redact", "version"]);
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

/** What the node's rules get, worked out when the first of them needs it. */
export function contextOf(
  { options }: Definition,
  state: unknown,
  config: LangGraphRunnableConfig,
): () => unknown {
  return once(() => (options.context ? options.context(state, config) : state));
}

export async function versionOf(
  { options }: Definition,
  state: unknown,
  config: LangGraphRunnableConfig,
): Promise<Version | undefined> {
  if (!options.version) return undefined;
  const version: unknown = await options.version(state, config);
  if (typeof version === "string" || Number.isFinite(version)) return version as Version;
  throw new TypeError(
    `version must return a string or a number, not ${String(version)}. For a date, use toISOString().`,
  );
}
