/** What JSON cannot hold, in a form that it can. */
export function jsonable(_key: string, value: unknown): unknown {
  if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value)))
    return String(value);
  return value instanceof Map || value instanceof Set ? [...value] : value;
}

/** A value as JSON, for the record. Never throws: the application's values may hold cycles. */
export function toJson(value: unknown): string {
  try {
    return JSON.stringify(value, jsonable) ?? "";
  } catch {
    return "";
  }
}
