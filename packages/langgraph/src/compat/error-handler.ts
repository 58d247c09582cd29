import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import { channelsOf } from "../langgraph-internals.js";

/** Whether the graph goes on if this node throws. Each handler is a node, with a channel that leads to it. */
export function hasErrorHandler(config: LangGraphRunnableConfig, node: string): boolean {
  const handlers = [`__error_handler__${node}`, "__default_error_handler__"];
  return handlers.some((handler) => channelsOf(config)?.has(`branch:to:${handler}`));
}
