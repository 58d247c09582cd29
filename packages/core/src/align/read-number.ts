/** No leading zeros: `007` is a code as much as a number. */
const PLAIN = /^[+-]?(?:(?:0|[1-9]\d*)(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?$/i;
/** `1,250` and `1.250`: a thousand and more in one country, one and a quarter in the next. */
const TWO_WAYS = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;
const GROUPED = /^([+-]?[1-9]\d{0,2}([,.'’_ \u00a0\u202f])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;
const DECIMAL_COMMA = /^[+-]?(?:0|[1-9]\d*),\d+$/;
const MAX_LENGTH = 400;

export interface NumberText {
  /** As `Number` and `BigInt` read it. */
  readonly digits: string;
  readonly hadSeparators: boolean;
}

/** The number that a string spells, if it reads one way only. */
export function readNumber(text: string, wantsInteger: boolean): NumberText | undefined {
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

/** Nothing, if a double would overflow, underflow or lose digits of the whole part. */
export function toDouble(digits: string): number | undefined {
  const value = Number(digits);
  if (!Number.isFinite(value) || (value === 0 && /^[^e]*[1-9]/i.test(digits))) return undefined;
  return Math.abs(value) > Number.MAX_SAFE_INTEGER && !/e/i.test(digits) ? undefined : value;
}
