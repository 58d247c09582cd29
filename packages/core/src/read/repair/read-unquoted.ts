import { SpelledNumber } from "../../types/target.js";
import type { Path } from "../../types/verdict.js";
import { cueSearch } from "../text/cues.js";
import {
  beginsLine,
  breaksLine,
  CLOSE_BRACE,
  CLOSE_BRACKET,
  CLOSE_PAREN,
  type Closer,
  closerOf,
  isColon,
  isComma,
  isCommentAt,
  isDigit,
  isKeyAt,
  isQuote,
  isQuotedKeyAt,
  isScalarAt,
  isSemicolonAt,
  isSpace,
  LINE_FEED,
  matchesAt,
  skipSpace,
  skipSpaceBack,
} from "../text/marks.js";
import { type Cursor, type Frame, pathOfNext } from "./cursor.js";
import type { FaultCode } from "./faults.js";

type Scalar = number | boolean | null | SpelledNumber;

const JSON_NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?/y;
const LOOSE_NUMBER = /[-+]?(?:(?:0|[1-9](?:_?\d){0,99})(?:\.(?:\d(?:_?\d){0,99})?)?|\.\d+)(?:[eE][-+]?\d+)?/y;
/** Commas that can only separate thousands: `1,250` alone could be a decimal. */
const GROUPED_NUMBER = /-?[1-9]\d{0,2}(?:(?:,\d{3}){1,9}\.\d+|(?:,\d{3}){2,9})/y;
const NUMBER_START = /[-+.\d]/y;
const BETWEEN_DIGITS = /(?<=\d\s{0,99})/y;
const BETWEEN_DECIMALS = /(?<=\d\.\d{1,99}\s{1,99})-?\d{1,99}\.\d/y;
const ROW_ITEM = /-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?(?:\s+|(?=\]))/y;
const THOUSANDS = /(?<=(?<![\d.])\d{1,3}\s)\d{3}(?!\d)/y;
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
  const initial = cursor.text.charAt(start);
  const isCapital = initial < "a";
  if (take(cursor, isCapital ? LOOSE_LITERAL : LITERAL, closer) === undefined) return undefined;
  if (isCapital) cursor.note("literal-spelling", start);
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
  if (text.charCodeAt(end) === LINE_FEED) return true;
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

/** Whether the space before the item at `at` may lie inside one number, as in `[1 250]` and `[0. 72]`. */
export function maySplitNumber(text: string, at: number, frame: Frame): boolean {
  if (!matchesAt(NUMBER_START, text, at)) return false;
  const end = skipSpaceBack(text, at);
  if (text[end - 1] === ".") return true;
  if (breaksLine(text, end, at) || !matchesAt(BETWEEN_DIGITS, text, at)) return false;
  if (matchesAt(BETWEEN_DECIMALS, text, at)) return false;
  frame.isRow ??= frame.content.length === 1 && isRowAt(text, frame.memberStart);
  return !frame.isRow;
}

/** Three or more numbers and no comma, as in `[1 2 3]`, show a habit of spaces, unless they may be groups of thousands. */
function isRowAt(text: string, start: number): boolean {
  let count = 0;
  let at = start;
  for (; matchesAt(ROW_ITEM, text, at); count++) {
    at = ROW_ITEM.lastIndex;
    if (matchesAt(THOUSANDS, text, at)) return false;
  }
  return count >= 3 && text[at] === "]";
}

function isCommaInNumber(text: string, at: number): boolean {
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

export const ELLIPSIS = /\.\.|…/y;

const APOSTROPHE_IN_WORD = /(?<=\p{L})['’]\p{L}/uy;
const COLON_IN_WORD = /:\/\/|(?<=\d):\d\d|(?<=:\/\/[\w.-]{1,99}):\d/y;
/** The `{name}` of `Dear {name}`, or the `[0]` of `rows[0]`. */
const BRACKETS_IN_WORD = /\{[\w ]{1,99}\}|\[[\w ]{1,99}\]/y;
/** Marks that no string is read between. In a bare word, one shows a quotation that was not read as one. */
const OTHER_QUOTE = /[」』＂＇]|^[«»‹›]/;
const NEXT_ITEM_IN_BRACKETS = /(?<=,\s{0,99}\[)/y;
const findCutMark = cueSearch((cue) => `^${cue("cutMark")}$`);
const findMoreItems = cueSearch((cue) => `^(?:\\.\\.|…|${cue("moreItems")})|(?:\\.\\.\\.|…)$`);
/** With one member a line, plain words after a comma still belong to the value. */
const REST_OF_LINE = / [\p{L}\p{N}](?:[^\n\r:："“”`{}[\]/#=]){0,300}\r?\n/uy;
/** The `age 30` of `name: Ann, age 30` may be a member. */
const LOST_COLON = / \w{1,99} (?:[\d.]{1,99}|true|false|null)\s{0,9}[,\n]/y;
/** After a comma on such a line, `dear Sam:` may be a key or more of the text. */
const WORDS_AND_COLON = / \p{L}{1,99}(?: \p{L}{1,99}){1,20}:/uy;
/** Where keys have quotes, so may a single word. */
const WORD_AND_COLON = / \p{L}[\p{L} ]{0,199}:/uy;

/** Words that stand for something other than themselves, and so are not taken as strings. */
const NOT_TEXT: readonly (readonly [RegExp, FaultCode])[] = [
  [OTHER_QUOTE, "unclear-quote"],
  [/^(?:<.*>|(?:string|str|number|int|integer|float|boolean|bool)(?:\[\]| ?\|.*)?)$/, "placeholder"],
  [/^[-+]?(?:nan|inf|infinity|undefined|nil)$/i, "not-a-value"],
  // A literal or number with a remark or another value stuck to it
  [
    /^(?:true|false|null|None)(?:[^a-z_-]|-\d|true|false|null)|\d(?:true|false|null)$|^-?[\d.]+e[-+]\d+[-.e]/i,
    "not-a-value",
  ],
  // Two numbers run together, or one that fell apart. Not a range such as `10-20`, a date or a version.
  [
    /^-?[\d.]+-\d+\.\d{5}|^-?[\d.]+-[\d.]+e[-+]\d|^-?[\d.]+-\d{12}|^-[\d.]+-[\d.]+$|e[-+]\d+,\d/i,
    "not-a-value",
  ],
  [/^(?:[-+] +[\d.]+|[-+]?\d+(?:\. +| +\. *)\d+|[-+]?[\d.]+ *e[-+ ]+\d*)$/i, "not-a-value"],
  // Arithmetic, a call, or the end of a statement
  [/[\d)] ?[*+×^] ?[\d(]|\d [-/] \d|^(?:new )?[\w.]+\(|;$|^=/, "not-a-value"],
  [/^[^\p{L}\p{N}/]*$/u, "expected-value"],
];

/** `order_id`, `orderId`, `order.id`, `rows[0]`, `$total`: spelled as code is, and as words are not. */
const VARIABLE =
  /^(?=[\p{L}_$])(?=\$[\p{L}{]|.*[_[]|\p{Ll}{2,}\d*\p{Lu}|.*[\p{L}\p{N}]{2}\??\.\p{L}{2})[\p{L}\p{M}\p{N}_$.?[\]{}]+$/u;
/** Each literal with one letter dropped, doubled or swapped with the next: `nul`, `truee`, `flase`. */
const MISSPELT_LITERALS = new Set(
  ["true", "false", "null", "nil", "undefined"].flatMap((literal) =>
    Array.from(literal).flatMap((letter, at) => {
      const [before, after] = [literal.slice(0, at), literal.slice(at + 1)];
      return [
        before + after,
        before + letter + letter + after,
        before + after.charAt(0) + letter + after.slice(1),
      ].filter((slip) => slip.length > 2 && slip[0] === literal[0]);
    }),
  ),
);

/** Reads a string that has no quotes, up to the next member, closer, comment or line break. */
export function readBareWord(cursor: Cursor, frame: Frame): string | undefined {
  const { text, at: start } = cursor;
  const { closer } = frame;
  const stop = scanWord(cursor, frame);
  if (stop) return cursor.fail(stop);
  const word = text.slice(start, cursor.at).trimEnd();
  const isCutMark =
    text[cursor.at] === "]" && matchesAt(NEXT_ITEM_IN_BRACKETS, text, start) && findCutMark(word);
  if (isCutMark || findMoreItems(word)) return cursor.fail("ellipsis", start);
  if (cursor.at === text.length) return cursor.fail("cut-off");
  const fault = NOT_TEXT.find(([pattern]) => pattern.test(word))?.[1];
  if (fault) return cursor.fail(fault, start);
  // Parentheses around words are prose, and the `000` of `[1,000]` is no item.
  if (
    closer === CLOSE_PAREN ||
    (text[start] === "0" && isCommaInNumber(text, start - 1) && text[start - 1] === ",")
  ) {
    return cursor.fail("not-a-value", start);
  }
  const isMisspelt = MISSPELT_LITERALS.has(word.toLowerCase().replaceAll(" ", ""));
  if (isMisspelt || VARIABLE.test(word) || (closer === CLOSE_BRACE && word === frame.key)) {
    const path = pathOfNext(frame);
    if (!isEnumValue(cursor, path, word)) {
      if (isMisspelt) return cursor.fail("not-a-value", start);
      (cursor.variables ??= { count: 0, first: { code: "not-a-value", offset: start, path } }).count++;
    }
  }
  cursor.note("bare-word", start);
  cursor.bareWords++;
  return word;
}

/** Alignment may yet take off an envelope, or a list around one item, or put one on. */
function isEnumValue({ options }: Cursor, path: Path, word: string): boolean {
  const places = [path, path.slice(1), path.slice(0, -1), [...path, 0], [0, ...path]];
  const expected = places.map((place) => options.expectedAt?.(place));
  if (expected[0]?.kinds.has("string")) return expected[0].namesValue(word);
  return expected.some((there) => there?.namesValue(word));
}

/** Moves to the end of the word, or to a mark that shows it to be a piece of something else. */
function scanWord(cursor: Cursor, { closer, memberStart }: Frame): FaultCode | undefined {
  const { text } = cursor;
  const inObject = closer === CLOSE_BRACE;
  const ownsLine = inObject && beginsLine(text, memberStart);
  const doubtfulKey = isQuote(text.charCodeAt(memberStart)) ? WORD_AND_COLON : WORDS_AND_COLON;
  let parentheses = 0;
  for (; cursor.at < text.length; cursor.at++) {
    const { at } = cursor;
    const mark = text.charAt(at);
    const code = text.charCodeAt(at);
    const afterSpace = isSpace(text.charCodeAt(at - 1));
    if ("}]\n\r".includes(mark)) break;
    // The end of `Flat # 5` may be a comment or not.
    if (afterSpace && isCommentAt(text, at)) return mark === "#" ? "not-a-value" : undefined;
    if (isComma(code) && !(inObject && isCommaInNumber(text, at))) {
      if (ownsLine && matchesAt(doubtfulKey, text, at + 1)) return "expected-comma";
      if (!ownsLine || !matchesAt(REST_OF_LINE, text, at + 1) || matchesAt(LOST_COLON, text, at + 1)) break;
    }
    if (isQuote(code) && !matchesAt(APOSTROPHE_IN_WORD, text, at)) {
      if (inObject && afterSpace && isQuotedKeyAt(text, at)) break;
      return "unclear-quote";
    }
    if (isColon(code) && !matchesAt(COLON_IN_WORD, text, at)) return "expected-comma";
    if (mark === "{" || mark === "[") {
      if (!inObject || !matchesAt(BRACKETS_IN_WORD, text, at)) return "expected-comma";
      cursor.at = BRACKETS_IN_WORD.lastIndex - 1;
    }
    if (mark === "(") parentheses++;
    if (mark === ")" && --parentheses < 0) return "unclear-closer";
  }
  return parentheses > 0 && cursor.at < text.length ? "not-a-value" : undefined;
}
