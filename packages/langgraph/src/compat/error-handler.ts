import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import { beforeCompile, type Builder, type NodeAction } from "./builder.js";
import { channelsOf } from "./task.js";

/** Each `errorHandler` is a node, under one of these names. */
function handlersOf(node: string): string[] {
  return [`__error_handler__${node}`, "__default_error_handler__"];
}

/** Whether the graph goes on if this node throws. */
export function hasErrorHandler(config: LangGraphRunnableConfig, node: string): boolean {
  return handlersOf(node).some((handler) => channelsOf(config)?.has(`branch:to:${handler}`));
}

/** Which node has thrown what. */
interface Handled {
  readonly node: string;
  readonly error: Error;
}

/** Runs in the task of the `errorHandler` of `node`, before it. What `listener` gives is the handler's input. */
export function beforeErrorIsHandled(
  builder: Builder,
  node: string,
  listener: (failure: Handled, state: unknown, config: LangGraphRunnableConfig) => unknown,
): void {
  const wrapped = new WeakSet<object>();
  beforeCompile(builder, () => {
    for (const name of handlersOf(node)) {
      const runnable = builder.nodes[name]?.runnable as { func: NodeAction } | undefined;
      if (!runnable || wrapped.has(runnable)) continue;
      wrapped.add(runnable);
      const handle = runnable.func;
      runnable.func = async (state, config) => {
        const failure: Handled | undefined = config.configurable?.__pregel_node_error;
        return handle(failure ? await listener(failure, state, config) : state, config);
      };
    }
  });
}

/** LangGraph's `timeout` discards a node's writes, so only the task of its `errorHandler` can still make one. */
export function isNodeTimeout(error: Error): boolean {
  return error.name === "NodeTimeoutError";
}

export function beforeTimeoutIsHandled(
  builder: Builder,
  node: string,
  listener: (timedOut: string, state: unknown, config: LangGraphRunnableConfig) => void,
): void {
  beforeErrorIsHandled(builder, node, (failure, state, config) => {
    if (isNodeTimeout(failure.error)) listener(failure.node, state, config);
    return state;
  });
}
