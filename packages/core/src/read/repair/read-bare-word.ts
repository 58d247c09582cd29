import type { Cursor } from "./cursor.js";
import type { FaultCode } from "./faults.js";
import type { Frame } from "./frame.js";
import { beginsLine, isCommentAt, isQuotedKeyAt, matchesAt } from "./look-ahead.js";
import { CLOSE_BRACE, CLOSE_PAREN, isColon, isComma, isQuote, isSpace } from "./marks.js";
import { isCommaInNumber } from "./read-scalar.js";

export const ELLIPSIS = /\.\.|…/y;

const APOSTROPHE_IN_WORD = /(?<=\p{L})['’]\p{L}/uy;
const COLON_IN_WORD = /:\/\/|(?<=\d):\d\d|(?<=:\/\/[\w.-]{1,99}):\d/y;
/** The `{name}` of `Dear {name}`, or the `[0]` of `rows[0]`. */
const BRACKETS_IN_WORD = /\{[\w ]{1,99}\}|\[[\w ]{1,99}\]/y;
const CUT_MARK = /(?<=,\s{0,99}\[)(?:truncated|omitted|snip|continued)\]/iy;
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
  [/^(?:\.\.|…|etc\.?$|and so on|(?:and|plus) \d+ (?:more|others)\b|\d+ more$)|(?:\.\.\.|…)$/, "ellipsis"],
  [/^(?:<.*>|(?:string|str|number|int|integer|float|boolean|bool)(?:\[\]| ?\|.*)?)$/, "placeholder"],
  [/^[-+]?(?:nan|inf|infinity|undefined|nil)$/i, "not-a-value"],
  // A literal or number with a remark or another value stuck to it
  [
    /^(?:true|false|null|None)(?:[^a-z_-]|-\d|true|false|null)|\d(?:true|false|null)$|^-?[\d.]+e[-+]\d+[-.e]/i,
    "not-a-value",
  ],
  // Arithmetic, a call, or the end of a statement
  [/[\d)] ?[*+×^] ?[\d(]|\d [-/] \d|^(?:new )?[\w.]+\(|;$|^=/, "not-a-value"],
  [/^[^\p{L}\p{N}/]*$/u, "expected-value"],
];

/** Reads a string that has no quotes, up to the next member, closer, comment or line break. */
export function readBareWord(cursor: Cursor, frame: Frame): string | undefined {
  const { text, at: start } = cursor;
  const { closer } = frame;
  const stop = scanWord(cursor, frame);
  if (stop) return cursor.fail(stop);
  const word = text.slice(start, cursor.at).trimEnd();
  if (matchesAt(CUT_MARK, text, start)) return cursor.fail("ellipsis", start);
  const fault = NOT_TEXT.find(([pattern]) => pattern.test(word))?.[1];
  if (fault === "ellipsis") return cursor.fail(fault, start);
  if (cursor.at === text.length) return cursor.fail("cut-off");
  if (fault) return cursor.fail(fault, start);
  // Parentheses around words are prose, and the `000` of `[1,000]` is no item.
  if (
    closer === CLOSE_PAREN ||
    (text[start] === "0" && isCommaInNumber(text, start - 1) && text[start - 1] === ",")
  ) {
    return cursor.fail("not-a-value", start);
  }
  cursor.note("bare-word", start);
  cursor.bareWords++;
  return word;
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
