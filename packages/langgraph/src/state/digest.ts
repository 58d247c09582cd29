import { sha256 } from "@langchain/core/utils/hash";
import { isPlainObject } from "#engine";

/** The same before and after a checkpoint, which reorders no list but turns dates into strings. */
export function digestOf(value: unknown): string {
  return sha256(JSON.stringify(value, canonical) ?? "");
}

function canonical(_key: string, value: unknown): unknown {
  if (typeof value === "bigint") return String(value);
  if (value instanceof Map || value instanceof Set) return [...value];
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}
