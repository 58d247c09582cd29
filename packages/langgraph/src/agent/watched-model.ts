import type { CallbackManager } from "@langchain/core/callbacks/manager";
import { mergeConfigs, type Runnable, RunnableBinding, RunnableSequence } from "@langchain/core/runnables";
import type { GuardedRuntime } from "../node/options.js";

/** The agent calls its model with the node's config, not the attempt's, so the attempt's part is bound to it. */
export function watchedModel<Model>(model: Model, { callbacks, metadata, signal }: GuardedRuntime): Model {
  // The agent cannot bind tools to a sequence inside a binding.
  if (RunnableSequence.isRunnableSequence(model)) return model;
  const handlers = (callbacks as CallbackManager).handlers.filter(({ name }) =>
    name.startsWith("guarded-node"),
  );
  const config = { callbacks: handlers, metadata: { guard_attempt_id: metadata?.guard_attempt_id }, signal };
  const fields = RunnableBinding.isRunnableBinding(model)
    ? { bound: model.bound, kwargs: model.kwargs, config: mergeConfigs(model.config, config) }
    : { bound: model as Runnable, config };
  return new RunnableBinding(fields) as Model;
}
