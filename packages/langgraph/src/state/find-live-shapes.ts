import type { Issue } from "#core";
import { isPlainObject } from "#engine";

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
