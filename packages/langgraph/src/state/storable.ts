// What LangGraph would change or obey if a value that holds it were written to state.
import type { BaseCheckpointSaver, LangGraphRunnableConfig } from "@langchain/langgraph";
import type { Issue } from "#core";
import { formatPath, isPlainObject, type Path } from "#engine";
import { checkpointerOf } from "../compat/checkpoints.js";

/**
 * Finds what LangGraph would revive as a class, or obey, once it is in a write or a checkpoint.
 * `{ node, args }` changes only inside a `Send` payload, so a schema that asks for `args` may have it.
 */
export function findLiveShapes(value: unknown, allowsArgs = false): Issue[] {
  const issues: Issue[] = [];
  const path: (string | number)[] = [];
  const walk = (item: unknown): void => {
    if (typeof item !== "object" || item === null) return;
    if (Array.isArray(item)) {
      for (let index = 0; index < item.length; index++) walkInto(index, item[index]);
    } else if (isPlainObject(item)) {
      const key = liveKey(item, allowsArgs);
      if (key) issues.push(reserved([...path, key]));
      for (const name in item) walkInto(name, item[name]);
    }
  };
  const walkInto = (step: string | number, item: unknown): void => {
    if (typeof item !== "object") return;
    path.push(step);
    walk(item);
    path.pop();
  };
  walk(value);
  return issues;
}

function liveKey(object: Record<string, unknown>, allowsArgs: boolean): string | undefined {
  if (!allowsArgs && typeof object.node === "string" && object.args !== undefined) return "args";
  if ((object.lc === 1 || object.lc === 2) && object.type !== undefined) return "lc";
  if (Object.hasOwn(object, "__overwrite__")) return "__overwrite__";
  if (object.type === "__overwrite__") return "type";
  if (object.lg_name !== undefined) return "lg_name";
  // The checkpoint reader assigns each key, and this one would set the prototype.
  return Object.hasOwn(object, "__proto__") ? "__proto__" : undefined;
}

function reserved(path: Issue["path"]): Issue {
  return {
    code: "reserved-shape",
    path,
    message: "this key has a special meaning to LangGraph, so the value cannot be stored",
    suggestion: "leave it out, or write that object as a string",
  };
}

/** LangGraph's serialiser puts an error text in place of a whole checkpoint that holds a bigint. */
export async function expectStorable(
  config: LangGraphRunnableConfig,
  node: string,
  update: unknown,
): Promise<void> {
  const checkpointer = checkpointerOf(config);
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
