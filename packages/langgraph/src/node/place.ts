import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import { type Channels, channelsOf } from "../langgraph-internals.js";
import type { Guards } from "../state/visit.js";
import { readGuards } from "./execution.js";

/** Where a running node writes its visit. */
export interface Place {
  readonly node: string;
  readonly slot: string;
  readonly channels: Channels | undefined;
  /** Truthy when edges of ours route it. */
  readonly routed: unknown;
}

/** For a node that has one visit and no items. `name` stands in when it is called outside a graph. */
export function locate(
  config: LangGraphRunnableConfig,
  state: unknown,
  name: string,
  routed: boolean,
): Place & { readonly guards: Guards | undefined } {
  const node = (config.metadata?.langgraph_node as string | undefined) ?? name;
  const channels = channelsOf(config);
  return { node, slot: node, channels, routed, guards: readGuards(channels, node, state) };
}
