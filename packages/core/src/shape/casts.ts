// `z.coerce` is JavaScript's own cast, which makes true of "false" and 0 of null.

export type ScalarKind = "string" | "number" | "integer" | "boolean" | "null" | "bigint" | "date";

const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const INTEGER = /^[+-]?\d+$/;
/** `1,250` and `1.250`: a thousand and more in one country, one and a quarter in the next. */
export const TWO_WAYS = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;
/** A smaller number is more likely seconds, a year or 20310504 than milliseconds before 1973. */
const LEAST_TIMESTAMP = 1e11;

/** Whether the cast to this kind gives what the value says. */
export function survivesCast(value: unknown, kind: ScalarKind): boolean {
  if (typeof value === "boolean") return kind === "string";
  if (typeof value === "number") {
    if (kind === "boolean") return value === 0 || value === 1;
    if (kind === "date") return Math.abs(value) >= LEAST_TIMESTAMP;
    return kind === "string" || (kind === "bigint" && Number.isSafeInteger(value));
  }
  if (typeof value !== "string") return false;
  const text = value.trim();
  if (kind === "boolean") return /^(?:true|yes|y|on|1)$/i.test(text);
  if (kind === "bigint") return INTEGER.test(text);
  if (kind === "date") return namesDay(value);
  return DECIMAL.test(text) && toDouble(text) !== undefined && !(kind === "integer" && TWO_WAYS.test(text));
}

/** Whether the cast gives a value at all. Where it does not, the schema refuses by itself. */
export function passesCast(value: unknown, kind: ScalarKind): boolean {
  if (kind === "boolean" || kind === "string" || typeof value === "object") return true;
  return !Number.isNaN(kind === "date" ? new Date(value as string).getTime() : Number(value));
}

/** Nothing, if a double would overflow, underflow or lose digits of the whole part. */
export function toDouble(digits: string): number | undefined {
  const value = Number(digits);
  if (!Number.isFinite(value) || (value === 0 && /^[^e]*[1-9]/i.test(digits))) return undefined;
  return Math.abs(value) > Number.MAX_SAFE_INTEGER && !/e/i.test(digits) ? undefined : value;
}

/** `Date` turns 30 February into a day in March. */
export function isCalendarDay(isoDay: string): boolean {
  return new Date(isoDay).toJSON()?.startsWith(isoDay) ?? false;
}

/** `Date` finds a day in "Room 12" too, and takes 05/01/2024 in the American order. */
function namesDay(text: string): boolean {
  const date = new Date(text);
  if (Number.isNaN(date.getTime())) return false;
  const iso = /^\d{4}([-/])\d\d\1\d\d(?!\d)/.exec(text)?.[0];
  if (iso) return isCalendarDay(iso.replaceAll("/", "-"));
  // Without its time and zone, the text gives the same day wherever this runs.
  const dayText = text.replace(/\d\d?:\d\d.*/s, "").toLowerCase();
  const [, month = "", day, year] = new Date(dayText).toDateString().toLowerCase().split(" ");
  const numbers = new Set(dayText.match(/\d+/g)?.map(Number));
  return dayText.includes(month) && numbers.has(Number(day)) && numbers.has(Number(year));
}
