import type { BaseCheckpointSaver, LangGraphRunnableConfig } from "@langchain/langgraph";
import { formatPath, type Path } from "#engine";

/** LangGraph's serialiser puts an error text in place of a whole checkpoint that holds a bigint. */
export async function expectStorable(
  config: LangGraphRunnableConfig,
  node: string,
  update: unknown,
): Promise<void> {
  const checkpointer: Partial<BaseCheckpointSaver> | undefined = config.configurable?.__pregel_checkpointer;
  const path = checkpointer && findBigint(update, new Set());
  if (!path || (await keepsBigints(checkpointer))) return;
  throw new TypeError(
    `"${node}" would write a bigint at ${formatPath(path)}, which a checkpoint cannot hold. Nothing was written. ` +
      "Make that field a string, which keeps every digit, or convert it in into.",
  );
}

function findBigint(value: unknown, seen: Set<unknown>): Path | undefined {
  if (typeof value === "bigint") return [];
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value) || seen.has(value))
    return undefined;
  seen.add(value);
  // What has a `toJSON` is stored as that gives it.
  const stored: unknown = "toJSON" in value && typeof value.toJSON === "function" ? value.toJSON() : value;
  if (typeof stored !== "object" || stored === null) return findBigint(stored, seen);
  const isList = Array.isArray(stored) || stored instanceof Map || stored instanceof Set;
  for (const [step, child] of isList ? [...stored].entries() : Object.entries(stored)) {
    const rest = findBigint(child, seen);
    if (rest) return [step, ...rest];
  }
  return undefined;
}

/** An application may have given its checkpointer a serialiser that does. */
async function keepsBigints({ serde }: Partial<BaseCheckpointSaver>): Promise<boolean> {
  try {
    return Array.isArray(serde && (await serde.loadsTyped(...(await serde.dumpsTyped([1n])))));
  } catch {
    return false;
  }
}
