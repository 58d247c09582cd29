import { hasForm, type Shape, takes } from "../schema/shape.js";
import type { AlignCode } from "../types/align-code.js";
import { SpelledNumber } from "../types/target.js";
import { respell } from "./fold-spelling.js";
import { ALIGNED, type Outcome } from "./outcome.js";
import { readDate } from "./read-date.js";
import { readNumber, toDouble } from "./read-number.js";

type Reading = readonly [repair: AlignCode, value: unknown];

const INTEGER = /^[+-]?\d{1,400}$/;

const WORDS = new Map<string, Reading>([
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
export function convertScalar(value: unknown, shape: Shape, fromText: boolean): Outcome[] {
  const readings = typeof value === "string" ? readString(value, shape) : readNumeral(value, fromText);
  return readings
    .filter(([, reading]) => reading !== undefined && wants(shape, reading))
    .map(([repair, reading]) => ({ value: reading, standing: ALIGNED, notes: [{ repair }] }));
}

/** A shape that coerces takes anything, but a lossy number may go only where its digits are kept. */
function wants(shape: Shape, reading: unknown): boolean {
  if (!shape.open) return takes(shape, reading);
  return typeof reading === "string" ? shape.anyString : hasForm(shape, "bigint");
}

function readString(written: string, shape: Shape): Reading[] {
  const text = written.trim();
  const readings: Reading[] = [["enum-spelling", respell(text, shape.values)]];
  const word = WORDS.get(text.toLowerCase());
  if (word) readings.push(word);
  if (hasForm(shape, "date")) readings.push(["to-date", readDate(text)]);

  // Where a list would do, a comma may part its items.
  if (shape.lists.length > 0 && text.includes(",")) return readings;
  const number = readNumber(text, !hasForm(shape, "number"));
  if (!number) return readings;
  const double = toDouble(number.digits);
  if (double !== undefined && takes(shape, double)) {
    readings.push([number.hadSeparators ? "number-separators" : "quoted-number", double]);
  } else if (INTEGER.test(number.digits)) {
    readings.push(["to-bigint", BigInt(number.digits)]);
  }
  return readings;
}

function readNumeral(value: unknown, fromText: boolean): Reading[] {
  if (value instanceof SpelledNumber) return readSpelling(value.spelling);
  if (typeof value !== "number" || !Number.isFinite(value)) return [];
  if (fromText) return readSpelling(String(value));
  return Number.isSafeInteger(value) ? [["to-bigint", BigInt(value)]] : [];
}

function readSpelling(spelling: string): Reading[] {
  return [
    ["number-to-string", spelling],
    ["to-bigint", INTEGER.test(spelling) ? BigInt(spelling) : undefined],
  ];
}
