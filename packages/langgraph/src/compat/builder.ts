// What we rely on in a `StateGraph` before it is compiled, and LangGraph does not document.
import type { LangGraphRunnableConfig } from "@langchain/langgraph";

/** A `StateGraph`, without the type parameters that only its own methods need. */
export interface Builder {
  readonly channels: Readonly<Record<string, object>>;
  readonly nodes: Record<string, NodeEntry>;
  readonly branches: Readonly<Record<string, Record<string, { readonly ends?: Record<string, string> }>>>;
  readonly allEdges: ReadonlySet<readonly [string, string]>;
  addNode(name: string, action: unknown): unknown;
  addEdge(from: string, to: string): unknown;
  addConditionalEdges(from: string, router: unknown, labels: Record<string, string>): unknown;
  validate(interrupts?: string[]): void;
  compile(options?: unknown): unknown;
}

export type NodeAction = (state: unknown, config: LangGraphRunnableConfig) => Promise<unknown>;

interface NodeEntry {
  readonly runnable: { readonly func?: unknown };
  readonly input?: unknown;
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

/** Gives a node the part of the state that the node `like` gets. */
export function shareInput(builder: Builder, name: string, like: string): void {
  builder.nodes[name] = { ...(builder.nodes[name] as NodeEntry), input: builder.nodes[like]?.input };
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
