export { addRetryEdges } from "./edges/add-retry-edges.js";
export type { RetryRoutes } from "./edges/routes.js";
export type { NodeAttempt } from "./model/attempt-messages.js";
export { guardedNode } from "./node/guarded-node.js";
export type { GuardedNode, GuardedNodeOptions, GuardedRuntime } from "./node/options.js";
export { GuardsAnnotation, GuardsValue, GuardsZodMeta } from "./state/guards-channel.js";
export type { Guards, Visit } from "./state/visit.js";
export { type GuardEvent, isGuardEvent } from "./stream/guard-event.js";
