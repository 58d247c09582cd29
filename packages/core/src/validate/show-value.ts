import { clip, printable } from "../json/text.js";

const MAX_TEXT = 60;
const MAX_KEYS = 4;

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

/** A value in a few words, on one line, whatever its size. */
export function showValue(value: unknown): string {
  if (typeof value === "string") return printable(JSON.stringify(clip(value, MAX_TEXT)));
  if (value === undefined) return "nothing";
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return clip(String(value as number), MAX_TEXT);
  if (value instanceof Date) return Number.isNaN(value.getTime()) ? "an invalid date" : value.toISOString();
  if (Array.isArray(value))
    return value.length === 0 ? "an empty list" : `a list of ${count(value.length, "item")}`;
  const keys = Object.keys(value);
  return keys.length === 0 ? "an empty object" : `an object with ${showSome(keys, MAX_KEYS)}`;
}

/** `"a", "b" and 7 more` */
export function showSome(values: readonly unknown[], max: number): string {
  const shown = values.slice(0, max).map(showValue).join(", ");
  return values.length > max ? `${shown} and ${values.length - max} more` : shown;
}
