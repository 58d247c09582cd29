import { type LangGraphRunnableConfig, Send } from "@langchain/langgraph";
import { type Builder, channelsOf, type NodeAction } from "../langgraph-internals.js";
import type { Guards } from "../state/visit.js";

export type Route = (
  state: { guards?: Guards },
  config: LangGraphRunnableConfig,
) => Promise<string | (string | Send)[]>;

const REROUTE = "__guarded_node_reroute__";

/**
 * After a throw in a router, a resume skips the next node. So an error from the user's `choose` sends us back
 * to `node`, whose action must be wrapped by `rerouting`, and is thrown there, where a resume can mend it.
 */
export function resumableRouter(
  route: Route,
  node: string,
): (...args: Parameters<Route>) => Promise<unknown> {
  return (state, config) => route(state, config).catch(() => new Send(node, { [REROUTE]: true }));
}

export function rerouting(builder: Builder, route: Route, action: NodeAction): NodeAction {
  return async (state, config) => {
    if (!(REROUTE in Object(state))) return action(state, config);
    const channels = channelsOf(config);
    await route(
      Object.fromEntries(Object.keys(builder.channels).map((key) => [key, channels?.read(key) ?? undefined])),
      config,
    );
    return {};
  };
}
