import { isPlainObject } from "../schema/plain-object.js";
import { jsonable } from "./to-json.js";

/** JSON that is the same for equal values, whatever the order of their keys. */
export function canonicalJson(value: unknown, indent?: number): string {
  const sorted = (key: string, item: unknown): unknown =>
    isPlainObject(item)
      ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1)))
      : jsonable(key, item);
  return JSON.stringify(value, sorted, indent) ?? "";
}
