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

/** LangGraph's `timeout` discards a node's writes, so only the task of its `errorHandler` can still make one. */
export function beforeTimeoutIsHandled(
  builder: Builder,
  node: string,
  listener: (timedOut: string, state: unknown, config: LangGraphRunnableConfig) => void,
): void {
  const wrapped = new WeakSet<object>();
  beforeCompile(builder, () => {
    for (const name of handlersOf(node)) {
      const runnable = builder.nodes[name]?.runnable as { func: NodeAction } | undefined;
      if (!runnable || wrapped.has(runnable)) continue;
      wrapped.add(runnable);
      const handle = runnable.func;
      runnable.func = (state, config) => {
        const failure: { node: string; error: Error } | undefined = config.configurable?.__pregel_node_error;
        if (failure?.error.name === "NodeTimeoutError") listener(failure.node, state, config);
        return handle(state, config);
      };
    }
  });
}
