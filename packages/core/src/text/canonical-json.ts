import { jsonable } from "./to-json.js";

/** JSON that is the same for equal values, whatever the order of their keys. */
export function canonicalJson(value: unknown, indent?: number): string {
  return JSON.stringify(sorted(value), undefined, indent) ?? "";
}

/** A copy, and not a replacer, which would keep `JSON.stringify` off its fast path. */
function sorted(value: unknown): unknown {
  if (typeof value === "string") return value;
  const toJSON: unknown = (value as { toJSON?: unknown } | null | undefined)?.toJSON;
  const item = jsonable("", typeof toJSON === "function" ? toJSON.call(value) : value);
  if (typeof item !== "object" || item === null) return item;
  if (Array.isArray(item)) return item.map(sorted);
  const copy: Record<string, unknown> = Object.hasOwn(item, "__proto__") ? Object.create(null) : {};
  for (const key of Object.keys(item).sort()) copy[key] = sorted((item as Record<string, unknown>)[key]);
  return copy;
}
