/** What JSON cannot hold, in a form that it can. */
function jsonable(_key: string, value: unknown): unknown {
  if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value)))
    return String(value);
  return value instanceof Map || value instanceof Set ? [...value] : value;
}

/** A value as JSON, for the record. Never throws: the application's values may hold cycles. */
export function toJson(value: unknown): string {
  try {
    // A replacer keeps `JSON.stringify` off its fast path.
    return JSON.stringify(value, isPlainJson(value, 0) ? undefined : jsonable) ?? "";
  } catch {
    return "";
  }
}

/** A cycle would be walked again at each level, until the stack ran out. */
const MAX_PLAIN_DEPTH = 16;

function isPlainJson(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null)
    return typeof value !== "function" && jsonable("", value) === value;
  if (depth === MAX_PLAIN_DEPTH || "toJSON" in value) return false;
  const isList = Array.isArray(value);
  if (!isList && Object.getPrototypeOf(value) !== Object.prototype) return false;
  return (isList ? value : Object.values(value)).every((each) => isPlainJson(each, depth + 1));
}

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

/** Shortens text to `max` characters, marking the cut, and never between the halves of a surrogate pair. */
export function clip(text: string, max: number): string {
  return text.length <= max ? text : `${text.slice(0, max - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;
const SHORT_ESCAPES: Readonly<Record<string, string>> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

/** One line that cannot move a terminal's cursor or reorder what stands beside it. */
export function printable(text: string): string {
  return text.replace(
    UNPRINTABLE,
    (mark) => SHORT_ESCAPES[mark] ?? `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** What stands for the value in the example that feedback gives. */
export const PLACEHOLDER = "<the right value>";

/** A first look, which clears nearly every string: few placeholders begin with a letter or a digit. */
export function mayBePlaceholder(text: string): boolean {
  const first = text.charCodeAt(0);
  if ((first === 0x59 && text.startsWith("YOUR_")) || (first === 0x6e && text === "null")) return true;
  if (first >= 0x30 && first <= 0x39) return false;
  const lower = first | 0x20;
  return lower < 0x61 || lower > 0x7a || (lower === 0x74 && text.length === PLACEHOLDER.length - 2);
}
