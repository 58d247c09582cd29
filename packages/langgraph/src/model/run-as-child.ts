import { type BaseCallbackHandler } from "@langchain/core/callbacks/base";
import { CallbackManager } from "@langchain/core/callbacks/manager";
import { getCallbackManagerForConfig } from "@langchain/core/runnables";
import { AsyncLocalStorageProviderSingleton } from "@langchain/core/singletons";
import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import { runUntraced } from "../langgraph-internals.js";

export interface ChildRun {
  readonly name: string;
  readonly metadata: Readonly<Record<string, unknown>>;
  readonly signal: AbortSignal;
  readonly handlers: readonly BaseCallbackHandler[];
}

/**
 * Runs work as a named run under the node's. Its config is ambient too, so model calls get the signal,
 * the metadata and the handlers without the function passing anything on.
 */
export async function runAsChild<T>(
  parent: LangGraphRunnableConfig,
  { name, metadata, signal, handlers }: ChildRun,
  work: (config: LangGraphRunnableConfig) => Promise<T>,
): Promise<T> {
  const { runId: _runId, runName: _runName, ...inherited } = parent;
  const config = { ...inherited, signal, metadata: { ...parent.metadata, ...metadata } };
  const manager = await getCallbackManagerForConfig(config);
  const run = await manager?.handleChainStart(
    { lc: 1, type: "not_implemented", id: ["guarded-node", "attempt"] },
    {},
    undefined,
    undefined,
    undefined,
    undefined,
    name,
  );
  config.callbacks = run?.getChild() ?? new CallbackManager();
  for (const handler of handlers) config.callbacks.addHandler(handler, true);
  try {
    if (!run) return await runUntraced(config, () => work(config));
    const result = await AsyncLocalStorageProviderSingleton.runWithConfig(config, () => work(config));
    await run.handleChainEnd({});
    return result;
  } catch (error) {
    await run?.handleChainError(error);
    throw error;
  }
}
