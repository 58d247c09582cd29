import { SpelledNumber } from "../../types/target.js";
import type { Cursor } from "./cursor.js";
import {
  breaksLine,
  isCommentAt,
  isKeyAt,
  isScalarAt,
  isSemicolonAt,
  matchesAt,
  skipSpace,
} from "./look-ahead.js";
import { CLOSE_BRACE, CLOSE_BRACKET, type Closer, closerOf, isComma, isDigit, isQuote } from "./marks.js";

type Scalar = number | boolean | null | SpelledNumber;

const JSON_NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?/y;
const LOOSE_NUMBER = /[-+]?(?:(?:0|[1-9](?:_?\d){0,99})(?:\.(?:\d(?:_?\d){0,99})?)?|\.\d+)(?:[eE][-+]?\d+)?/y;
/** Commas that can only separate thousands: `1,250` alone could be a decimal. */
const GROUPED_NUMBER = /-?[1-9]\d{0,2}(?:(?:,\d{3}){1,9}\.\d+|(?:,\d{3}){2,9})/y;
const LITERAL = /true|false|null/y;
/** Not `none`, which is as likely to be an enum value. */
const LOOSE_LITERAL = /True|False|None|Null|TRUE|FALSE|NULL/y;
const VALUE_END = /```|<\/|[\u00a0\u3000]/y;

/** Reads a number or a literal, if one stands here by itself. Otherwise it moves nothing and sets no fault. */
export function readScalar(cursor: Cursor, closer: Closer): Scalar | undefined {
  if (cursor.text.charCodeAt(cursor.at) > 0x39) return readLiteral(cursor, closer);
  const start = cursor.at;
  const exact = take(cursor, JSON_NUMBER, closer);
  if (exact !== undefined) return toNumber(cursor, exact, exact);

  const loose =
    take(cursor, LOOSE_NUMBER, closer) ??
    (closer === CLOSE_BRACE ? take(cursor, GROUPED_NUMBER, closer) : undefined);
  if (loose === undefined) return undefined;
  if (loose.endsWith(".") && cursor.at === cursor.text.length) return cursor.fail("cut-off");
  cursor.note("number-spelling", start);
  return toNumber(cursor, loose.replace(/[_,+]/g, ""), loose);
}

function readLiteral(cursor: Cursor, closer: Closer): boolean | null | undefined {
  const start = cursor.at;
  if (take(cursor, LITERAL, closer) === undefined) {
    if (take(cursor, LOOSE_LITERAL, closer) === undefined) return undefined;
    cursor.note("literal-spelling", start);
  }
  const initial = cursor.text.charAt(start);
  if (initial === "n" || initial === "N") return null;
  return initial === "t" || initial === "T";
}

function take(cursor: Cursor, pattern: RegExp, closer: Closer): string | undefined {
  const { text, at: start } = cursor;
  if (!matchesAt(pattern, text, start)) return undefined;
  const end = pattern.lastIndex;
  if (!standsAlone(text, end, closer)) return undefined;
  cursor.at = end;
  return text.slice(start, end);
}

/** False for the `12` of `12 * 8`, `12px` or, in an object, `12,500`. */
function standsAlone(text: string, end: number, closer: Closer): boolean {
  const next = skipSpace(text, end);
  const code = text.charCodeAt(next);
  if (isComma(code)) return closer !== CLOSE_BRACE || !isCommaInNumber(text, next);
  if (closer === CLOSE_BRACE && isSemicolonAt(text, next)) return true;
  if (code === closer || code === CLOSE_BRACE || code === CLOSE_BRACKET || next === text.length) return true;
  if (breaksLine(text, end, next) || isCommentAt(text, next) || matchesAt(VALUE_END, text, next)) return true;
  if (next === end && !isQuote(code)) return false;
  if (closer === CLOSE_BRACE) return isKeyAt(text, next);
  return (
    next > end &&
    (isQuote(code) || isScalarAt(text, next) || (closerOf(code) !== undefined && text[next] !== "("))
  );
}

export function isCommaInNumber(text: string, at: number): boolean {
  return isDigit(text.charCodeAt(at + 1)) && isDigit(text.charCodeAt(at - 1)) && !isKeyAt(text, at + 1);
}

function toNumber(cursor: Cursor, digits: string, spelling: string): number | SpelledNumber {
  const value = Number(digits);
  const lossy = Math.abs(value) > Number.MAX_SAFE_INTEGER && losesDigits(value, digits);
  cursor.lossy ||= lossy;
  if (!cursor.options.spelled || String(value) === spelling) return value;
  return new SpelledNumber(value, lossy ? digits : spelling, lossy);
}

/** `1e22` and `6.02e23` claim no more precision than a double has; a long row of digits does. */
function losesDigits(value: number, digits: string): boolean {
  if (!Number.isFinite(value)) return true;
  const integer = /^(-?\d+)(?:\.0*)?$/.exec(digits)?.[1];
  return integer !== undefined && String(value) !== integer && BigInt(value) !== BigInt(integer);
}
