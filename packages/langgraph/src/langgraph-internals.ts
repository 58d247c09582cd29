// Everything that we rely on and LangGraph does not document. langgraph-internals.test.ts pins each part.
import type { LangGraphRunnableConfig } from "@langchain/langgraph";

/** A `StateGraph`, without the type parameters that only its own methods need. */
export interface Builder {
  readonly channels: Readonly<Record<string, object>>;
  readonly nodes: Record<string, NodeEntry>;
  readonly branches: Readonly<Record<string, object>>;
  readonly allEdges: ReadonlySet<readonly [string, string]>;
  addNode(name: string, action: unknown): unknown;
  addEdge(from: string, to: string): unknown;
  addConditionalEdges(from: string, router: unknown, labels: Record<string, string>): unknown;
  validate(interrupts?: string[]): void;
}

interface NodeEntry {
  readonly runnable: { readonly func?: unknown };
  readonly cachePolicy?: unknown;
  readonly defer?: boolean | undefined;
}

/** The function that was given to `addNode`. */
export function actionOf(builder: Builder, name: string): unknown {
  return builder.nodes[name]?.runnable.func;
}

/** Adds a node, or replaces one, with the options of the node `like`. */
export function putNode(builder: Builder, name: string, action: unknown, like: string): void {
  const { defer, ...options } = builder.nodes[like] as NodeEntry;
  if (name === like) delete builder.nodes[name];
  builder.addNode(name, action);
  const { runnable } = builder.nodes[name] as NodeEntry;
  // A cache would replay a rejection until the recursion limit.
  builder.nodes[name] = { ...options, runnable, cachePolicy: false, ...(name === like && { defer }) };
}

/** Runs a check when the graph is compiled, by which time all its edges are known. */
export function beforeCompile(builder: Builder, check: () => void): void {
  const validate = builder.validate.bind(builder);
  builder.validate = (interrupts) => {
    check();
    validate(interrupts);
  };
}

export function hasReducer(builder: Builder, channel: string): boolean {
  return "operator" in Object(builder.channels[channel]);
}

/** A running node's view of the graph's whole state, past its `input` schema or its `Send` payload. */
export interface Channels {
  has(channel: string): boolean;
  read(channel: string): unknown;
}

/** Nothing when the node was called directly, or by the functional API, which has no state. */
export function channelsOf(config: LangGraphRunnableConfig): Channels | undefined {
  const read: ((channel: string) => unknown) | undefined = config.configurable?.__pregel_read;
  if (!read) return undefined;
  const has = (channel: string): boolean => {
    try {
      read(channel);
      return true;
    } catch {
      return false;
    }
  };
  return has("__previous__") ? undefined : { has, read };
}

export function isSendTarget(config: LangGraphRunnableConfig): boolean {
  const path = config.metadata?.langgraph_path;
  return Array.isArray(path) && path[0] === "__pregel_push" && typeof path[1] === "number";
}

/** An object that lives as long as the task, through the reruns of a `retryPolicy`. */
export function taskIdentity(config: LangGraphRunnableConfig): object | undefined {
  return config.configurable?.__pregel_scratchpad;
}
