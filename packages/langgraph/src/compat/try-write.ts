import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import { isPlainObject } from "#engine";

/** Whether a write takes the place of what this key holds, as it does unless a reducer combines the two. */
export function isReplacedByWrite(config: LangGraphRunnableConfig, key: string): boolean {
  const held: unknown = config.configurable?.__pregel_read(key);
  return holdsAfterWrite(config, key, copyOf(held) ?? {});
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
  const held: unknown = configurable?.__pregel_read(key);
  const before = copyOf(held);
  const write: [string, unknown] = [key, value];
  configurable?.__pregel_send([write]);
  try {
    return configurable?.__pregel_read([key], true)[key] === value;
  } catch {
    // A reducer that cannot take the value.
    return false;
  } finally {
    write.splice(0, 2, "__no_writes__", null);
    // A reducer that pushes has pushed onto the real list.
    if (Array.isArray(held) && held.length !== (before as unknown[]).length)
      held.length = (before as unknown[]).length;
  }
}

function copyOf(value: unknown): object | undefined {
  if (Array.isArray(value)) return [...value];
  return isPlainObject(value) ? { ...value } : undefined;
}
