import type { LangGraphRunnableConfig } from "@langchain/langgraph";

/** Whether a write takes the place of what this key holds, as it does unless a reducer combines the two. */
export function isReplacedByWrite(config: LangGraphRunnableConfig, key: string): boolean {
  const marker = {};
  return holdsAfterWrite(config, key, marker);
}

/**
 * Whether the key would hold this very value once it was written. A node cannot see its graph's reducers,
 * so the write is made, read back as a router would read it, and turned into LangGraph's mark for no write.
 */
export function holdsAfterWrite(
  { configurable }: LangGraphRunnableConfig,
  key: string,
  value: unknown,
): boolean {
  const write: [string, unknown] = [key, value];
  configurable?.__pregel_send([write]);
  try {
    return configurable?.__pregel_read([key], true)[key] === value;
  } catch {
    // A reducer that cannot take the value.
    return false;
  } finally {
    write.splice(0, 2, "__no_writes__", null);
  }
}
