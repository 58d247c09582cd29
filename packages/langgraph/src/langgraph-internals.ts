// Everything that we rely on and LangGraph does not document. The graph tests pin each part.
import { AsyncLocalStorageProviderSingleton } from "@langchain/core/singletons";
import { type Command, interrupt, isCommand, type LangGraphRunnableConfig } from "@langchain/langgraph";

const CHILD_CONFIG = Symbol.for("lc:child_config");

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
  /** The tasks that the node runs in, as `name:id`: one for each enclosing graph, and last its own. */
  readonly tasks: readonly string[];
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
  const namespace: string = config.configurable?.checkpoint_ns ?? "";
  // A bare number counts the graphs that one task has invoked.
  const tasks = namespace.split("|").filter((part) => !/^\d*$/.test(part));
  return has("guards") || !has("__previous__") ? { has, read, tasks } : undefined;
}

export function isSendTarget(config: LangGraphRunnableConfig): boolean {
  const path = config.metadata?.langgraph_path;
  return Array.isArray(path) && path[0] === "__pregel_push" && typeof path[1] === "number";
}

/** Whether this is what LangGraph gave the running node, or the first argument of the running `task()`. */
export function isTaskInput(config: LangGraphRunnableConfig, input: unknown): boolean {
  const given: unknown = config.configurable?.__pregel_scratchpad?.currentTaskInput;
  return given === input || (Array.isArray(given) && given[0] === input);
}

/** An object that lives as long as the task, through the reruns of a `retryPolicy`. */
export function taskNotes(config: LangGraphRunnableConfig): Record<symbol, unknown> {
  return config.configurable?.__pregel_scratchpad ?? {};
}

/** `isCommand` goes by a field, which a model could write too. */
export function isRealCommand(value: unknown): value is Command {
  return isCommand(value) && typeof value._updateAsTuples === "function";
}

/**
 * Writes to the `custom` stream, and says whether anyone is streaming that mode. A node cannot see the
 * modes, but the writer looks up the ambient config only when it has a listener.
 */
export function writeIfHeard(config: LangGraphRunnableConfig, chunk: unknown): boolean {
  let isHeard = false;
  const ambient = {
    get [CHILD_CONFIG](): LangGraphRunnableConfig {
      isHeard = true;
      return config;
    },
  };
  AsyncLocalStorageProviderSingleton.getInstance().run({ extra: ambient }, () => config.writer?.(chunk));
  return isHeard;
}

interface Compiled {
  _runLoop(run: { loop: { channels: Record<string, { get(): unknown }> } }): Promise<void>;
  withConfig(config: unknown): Compiled;
}

/** Lets us add to the error that LangGraph throws between steps, where no node of ours is running. */
export function onRecursionLimit(builder: Builder, advise: (guards: unknown) => string): void {
  const amend = (graph: Compiled): Compiled => {
    const runLoop = graph._runLoop.bind(graph);
    const withConfig = graph.withConfig.bind(graph);
    graph.withConfig = (config) => amend(withConfig(config));
    graph._runLoop = (run) =>
      runLoop(run).catch((error: unknown) => {
        if (error instanceof Error && error.name === "GraphRecursionError") {
          const { message, stack } = error;
          error.message += advise(run.loop.channels.guards?.get());
          error.stack = stack?.replace(message, () => error.message);
        }
        throw error;
      });
    return graph;
  };
  const compile = builder.compile.bind(builder);
  builder.compile = (options) => amend(compile(options) as Compiled);
}

/** For a node that is called from inside another without its config. Empty outside a graph. */
export function ambientConfig(): LangGraphRunnableConfig {
  return AsyncLocalStorageProviderSingleton.getRunnableConfig() ?? {};
}

/** As `runWithConfig`, for a run that nothing traces, without the cost of a new run tree. */
export function runUntraced<T>(config: LangGraphRunnableConfig, work: () => T): T {
  const storage = AsyncLocalStorageProviderSingleton.getInstance();
  const parent: { extra?: object } | undefined = storage.getStore();
  if (!parent) return AsyncLocalStorageProviderSingleton.runWithConfig(config, work);
  const extra = { ...parent.extra, [CHILD_CONFIG]: config };
  return storage.run(Object.setPrototypeOf({ ...parent, extra }, Object.getPrototypeOf(parent)), work);
}

/** Adds to the running task's writes, beside whatever its node returns. */
export function writeToChannels(
  config: LangGraphRunnableConfig,
  update: Readonly<Record<string, unknown>>,
): void {
  config.configurable?.__pregel_send(Object.entries(update));
}

/**
 * `interrupt()`, giving the last answer to this pause. After an error, or at an earlier checkpoint, LangGraph
 * would replay the first, and act on an approval that has since been withdrawn.
 */
export function latestResume(config: LangGraphRunnableConfig, request: unknown): unknown {
  const pad: { resume: unknown[]; interruptCounter: number; nullResume?: unknown } | undefined =
    config.configurable?.__pregel_scratchpad;
  let answer: unknown = interrupt(request);
  while (pad && (pad.resume.length > pad.interruptCounter + 1 || (pad.nullResume ?? undefined) !== undefined))
    answer = interrupt(request);
  return answer;
}
