// The config that LangChain hands to whatever runs inside a runnable, unasked.
import { AsyncLocalStorageProviderSingleton } from "@langchain/core/singletons";
import type { LangGraphRunnableConfig } from "@langchain/langgraph";

const CHILD_CONFIG = Symbol.for("lc:child_config");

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
