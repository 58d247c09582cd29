import { clip, printable } from "../json/text.js";
import { isEnum, isFixed, type Shape } from "../shape/shape.js";
import type { Bound } from "./library.js";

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

const MAX_OPTIONS = 20;

const TYPES = new Map([
  ["string", "a string"],
  ["number", "a number"],
  ["int", "an integer"],
  ["integer", "an integer"],
  ["bigint", "an integer"],
  ["boolean", "true or false"],
  ["date", "an ISO date, or date and time with a zone"],
  ["array", "a list"],
  ["tuple", "a list"],
  ["object", "an object"],
  ["record", "an object"],
  ["never", "nothing"],
  ["undefined", "nothing"],
  ["nonoptional", "a value"],
]);

const DATE_TIME = "an ISO date and time such as 2025-01-31T09:30:00Z";
const DATE = "a date as YYYY-MM-DD";

/** By the names that JSON Schema and the libraries give them. */
const FORMATS = new Map([
  ["email", "an email address"],
  ["url", "a URL"],
  ["uri", "a URL"],
  ["uuid", "a UUID"],
  ["guid", "a UUID"],
  ["date", DATE],
  ["iso_date", DATE],
  ["datetime", DATE_TIME],
  ["date-time", DATE_TIME],
  ["iso_timestamp", DATE_TIME],
  ["time", "a time as HH:MM:SS"],
  ["duration", "an ISO duration such as PT1H30M"],
  ["ipv4", "an IPv4 address"],
  ["ipv6", "an IPv6 address"],
]);

const AFFIXES = new Map([
  ["starts_with", "starts with"],
  ["ends_with", "ends with"],
  ["includes", "includes"],
]);

export function typePhrase(type: string): string {
  return TYPES.get(type) ?? type;
}

export function optionsPhrase(options: readonly unknown[]): string {
  return options.length <= 2
    ? options.map(showValue).join(" or ")
    : `one of ${showSome(options, MAX_OPTIONS)}`;
}

export function isKnownFormat(format: string): boolean {
  return FORMATS.has(format);
}

export function formatPhrase(format: string, operand?: unknown): string {
  const affix = AFFIXES.get(format);
  if (affix) return `a string that ${affix} ${showValue(operand)}`;
  if (format !== "regex") return FORMATS.get(format) ?? `a string in ${format.replaceAll("_", " ")} format`;
  const hasPattern = typeof operand === "string" || operand instanceof RegExp;
  return `a string that matches ${hasPattern ? String(operand) : "the pattern"}`;
}

export type Measure = "character" | "item" | "number" | "date";

export function boundPhrase({ side, limit, exclusive }: Omit<Bound, "kind">, measure: Measure): string {
  if (measure === "date") {
    const date = showValue(new Date(Number(limit)));
    if (side === "exact") return date;
    return `${exclusive ? "" : "on or "}${side === "min" ? "after" : "before"} ${date}`;
  }
  const words = exclusive
    ? { min: "more than", max: "less than", exact: "exactly" }
    : { min: "at least", max: "at most", exact: "exactly" };
  return `${words[side]} ${measure === "number" ? showValue(limit) : count(Number(limit), measure)}`;
}

const shapePhrases = new WeakMap<Shape, string>();

/** What a shape takes, one level deep: `a string or null`. */
export function shapePhrase(shape: Shape): string {
  let phrase = shapePhrases.get(shape);
  if (phrase === undefined) {
    phrase = isEnum(shape) ? optionsPhrase([...shape.values]) : unionPhrase(shape);
    shapePhrases.set(shape, phrase);
  }
  return phrase;
}

function unionPhrase({ forms, values, open }: Shape): string {
  const kinds = forms.filter((form) => !isFixed(form) && form.kind !== "null");
  // Libraries list the branches of a union in different orders.
  const parts = new Set(kinds.map((form) => typePhrase(form.kind)).sort());
  const options = forms.flatMap((form) =>
    "values" in form && form.kind !== "null" ? (form.values ?? []) : [],
  );
  if (options.length > 0) parts.add(optionsPhrase([...new Set(options)]));
  if (values.has(null)) parts.add("null");
  return [...parts].join(" or ") || (open ? "a value" : "nothing");
}
