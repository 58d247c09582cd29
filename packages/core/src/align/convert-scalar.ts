import { isCalendarDay, toDouble, TWO_WAYS } from "../shape/casts.js";
import { hasForm, type Shape, takesUncast } from "../shape/shape.js";
import { respell } from "../shape/spelling.js";
import type { AlignCode } from "../types/repair-codes.js";
import { SpelledNumber } from "../types/target.js";
import { type Aligned, ALIGNED } from "./aligned.js";

type Conversion = readonly [repair: AlignCode, value: unknown];

const INTEGER = /^[+-]?\d{1,400}$/;

const WORDS = new Map<string, Conversion>([
  ["true", ["quoted-boolean", true]],
  ["false", ["quoted-boolean", false]],
  ["null", ["quoted-null", null]],
  ...["yes", "y", "on"].map((word) => [word, ["boolean-word", true]] as const),
  ...["no", "n", "off"].map((word) => [word, ["boolean-word", false]] as const),
]);

/**
 * Every scalar that a string or a number can be read as, and that the shape takes.
 * `fromText` says that a plain number prints as the reply spelled it. A parsed 1.1 may have been written 1.10.
 */
export function convertScalar(value: unknown, shape: Shape, fromText: boolean): Aligned[] {
  const conversions = typeof value === "string" ? readString(value, shape) : readNumeral(value, fromText);
  return conversions
    .filter(([, converted]) => converted !== undefined && wants(shape, converted))
    .map(([repair, converted]) => ({ value: converted, grade: ALIGNED, notes: [{ repair }] }));
}

/** A shape that preprocesses takes anything, but a lossy number may go only where its digits are kept. */
function wants(shape: Shape, converted: unknown): boolean {
  if (!shape.open) return takesUncast(shape, converted);
  return typeof converted === "string" ? shape.anyString : hasForm(shape, "bigint");
}

function readString(written: string, shape: Shape): Conversion[] {
  const text = written.trim();
  const option = respell(text, shape.values) ?? respell(withoutDress(text), shape.values);
  const conversions: Conversion[] = [["enum-spelling", option]];
  const word = WORDS.get(text.toLowerCase());
  if (word) conversions.push(word);
  if (hasForm(shape, "date")) conversions.push(["to-date", readDate(text)]);

  // Where a list would do, a comma may part its items.
  if (shape.lists.length > 0 && text.includes(",")) return conversions;
  const number = readNumber(text, !hasForm(shape, "number"));
  if (!number) return conversions;
  const double = toDouble(number.digits);
  if (double !== undefined && takesUncast(shape, double)) {
    conversions.push([number.hadSeparators ? "number-separators" : "quoted-number", double]);
  } else if (INTEGER.test(number.digits)) {
    conversions.push(["to-bigint", BigInt(number.digits)]);
  }
  return conversions;
}

/** A word as a one-word answer has it: `Respond.` or `**Respond**`. A question mark or dots show doubt, and stay. */
function withoutDress(text: string): string {
  const withoutStop = (words: string): string => words.replace(/(?<=[\p{L}\p{M}\p{N}*])[.!。！।]$/u, "");
  const plain = withoutStop(text);
  return /^\*\*.+\*\*$/.test(plain) ? withoutStop(plain.slice(2, -2)) : plain;
}

function readNumeral(value: unknown, fromText: boolean): Conversion[] {
  if (value instanceof SpelledNumber) return readSpelling(value.spelling);
  if (typeof value !== "number" || !Number.isFinite(value)) return [];
  if (fromText) return readSpelling(String(value));
  return Number.isSafeInteger(value) ? [["to-bigint", BigInt(value)]] : [];
}

function readSpelling(spelling: string): Conversion[] {
  return [
    ["number-to-string", spelling],
    ["to-bigint", INTEGER.test(spelling) ? BigInt(spelling) : undefined],
  ];
}

/** No leading zeros: `007` is a code as much as a number. */
const PLAIN = /^[+-]?(?:(?:0|[1-9]\d*)(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?$/i;
const GROUPED = /^([+-]?[1-9]\d{0,2}([,.'’_ \u00a0\u202f])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;
const DECIMAL_COMMA = /^[+-]?(?:0|[1-9]\d*),\d+$/;
const MAX_LENGTH = 400;

interface NumberText {
  /** As `Number` and `BigInt` read it. */
  readonly digits: string;
  readonly hadSeparators: boolean;
}

/** The number that a string spells, if it reads one way only. */
function readNumber(text: string, wantsInteger: boolean): NumberText | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  // A point is JSON's own decimal mark, but nobody writes the integer 2 as `2.000`.
  if (TWO_WAYS.test(text) && (wantsInteger || text.includes(","))) return undefined;
  if (PLAIN.test(text)) return { digits: text, hadSeparators: false };
  const [, whole, , fraction] = GROUPED.exec(text) ?? [];
  if (whole) {
    return { digits: whole.replace(/[^\d-]/g, "") + (fraction ? `.${fraction}` : ""), hadSeparators: true };
  }
  if (wantsInteger || !DECIMAL_COMMA.test(text)) return undefined;
  return { digits: text.replace(",", "."), hadSeparators: true };
}

/** A time without a zone names no one moment, and a `Date` would round what is finer than a millisecond. */
const ISO_DATE = /^(\d{4}-\d\d-\d\d)(?:T\d\d:\d\d(?::\d\d(?:\.\d{1,3}0{0,6})?)?(?:Z|[+-]\d\d:\d\d))?$/;

function readDate(text: string): Date | undefined {
  const day = ISO_DATE.exec(text)?.[1];
  if (day === undefined) return undefined;
  const date = new Date(text);
  return !Number.isNaN(date.getTime()) && isCalendarDay(day) ? date : undefined;
}
