export { actionNode } from "./action/action-node.js";
export type { Ledger, LedgerEntry, LedgerHold } from "./action/ledger.js";
export { memoryLedger } from "./action/ledger.js";
export type { ActionNodeOptions, ActionRuntime } from "./action/action.js";
export { addOutcomeEdges } from "./edges/add-outcome-edges.js";
export { addRetryEdges } from "./edges/add-retry-edges.js";
export type { OutcomeRoutes, RetryRoutes } from "./edges/routes.js";
export type { NodeAttempt } from "./messages/attempt-messages.js";
export { guardedNode } from "./node/guarded-node.js";
export type { GuardedNode, GuardedNodeOptions, GuardedRuntime } from "./node/options.js";
export type { ReviewDecision, ReviewRequest } from "./review/review-decision.js";
export type { ReviewNodeOptions } from "./review/options.js";
export { reviewNode } from "./review/review-node.js";
export { sendBack } from "./edges/way-back.js";
export { GuardsAnnotation, GuardsValue, GuardsZodMeta } from "./state/guards-channel.js";
export type { Guards, Visit } from "./state/visit.js";
export { type GuardEvent, isGuardEvent } from "./stream/guard-event.js";
export { guardedModel } from "./model/guarded-model.js";
export type {
  AsNodeOptions,
  GuardedModel,
  GuardedModelOptions,
  GuardedModelResult,
  GuardedOutput,
  GuardedOutputOptions,
} from "./model/options.js";
